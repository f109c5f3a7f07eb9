#pragma once

#include <span>
#include <string_view>

namespace spherelab {

/// A file that the build put into the program: a kernel source, or what nvcc made of one.
struct EmbeddedFile {
  std::string_view name;
  std::string_view bytes;
};

/// Defined in a file that cmake/Embed.cmake writes.
std::span<const EmbeddedFile> embedded_files();

/// Throws a BuildError if there is no such file.
std::string_view embedded_file(std::string_view name);

}  // namespace spherelab
