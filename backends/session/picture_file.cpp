#include "backends/session/picture_file.h"

#include "backends/session/legend_painter.h"
#include "scenes/settings/table.h"
#include "support/build_config.h"
#include "support/files/output_file.h"
#include "support/image/exr.h"
#include "support/image/netpbm.h"

namespace spherelab {

Metadata provenance(const std::string& scene, const std::string& variant, const Shot& shot,
                    const std::string& hash) {
  return {{"Software", "spherelab " + std::string(build::kVersion)},
          {"Scene", scene},
          {"Variant", variant},
          {"Settings", flags_for(shot)},
          {"Hash", hash}};
}

void save_image(const std::filesystem::path& path, const Image& image, const Shot& shot,
                const std::optional<Legend>& legend, const Metadata& metadata) {
  const ImageFormat format = format_of(path);
  if (is_linear(format))
    return write_file(path, format == ImageFormat::kPfm ? encode_pfm(image) : encode_exr(image));
  DisplayImage display = has_alpha(format) ? develop(image, shot.tone_map())
                                           : develop(without_alpha(image), shot.tone_map());
  draw_legend(display, legend, shot);
  save_display_image(path, display, metadata);
}

}  // namespace spherelab
