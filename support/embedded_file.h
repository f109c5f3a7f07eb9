#pragma once

#include <string_view>

namespace spherelab {

/// A file that cmake/Embed.cmake put into the program.
struct EmbeddedFile {
  std::string_view name;
  std::string_view bytes;
};

}  // namespace spherelab
