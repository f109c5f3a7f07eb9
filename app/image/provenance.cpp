#include "app/image/provenance.h"

#include "backends/build_config.h"
#include "scenes/shot/settings.h"

namespace spherelab {

Metadata provenance(const std::string& scene, const std::string& variant, const Shot& shot,
                    const std::string& hash) {
  return {{"Software", "spherelab " + std::string(build::kVersion)},
          {"Scene", scene},
          {"Variant", variant},
          {"Settings", flags_for(shot)},
          {"Hash", hash}};
}

}  // namespace spherelab
