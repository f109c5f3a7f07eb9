#pragma once

#include <span>
#include <string_view>

#include "support/embedded_file.h"

namespace spherelab {

/// The kernel's sources, and what nvcc made of them.
std::span<const EmbeddedFile> embedded_files();

/// Unpacks it, if it is there as NAME.xz. Throws a BuildError if there is no such file.
std::string_view embedded_file(std::string_view name);

}  // namespace spherelab
