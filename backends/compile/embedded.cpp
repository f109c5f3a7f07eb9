#include "backends/compile/embedded.h"

#include <fmt/core.h>

#include "support/errors.h"

namespace spherelab {

std::string_view embedded_file(std::string_view name) {
  for (const EmbeddedFile& file : embedded_files()) {
    if (file.name == name) return file.bytes;
  }
  throw BuildError(fmt::format("{} is not built into this program", name));
}

}  // namespace spherelab
