#pragma once

#include <string>
#include <string_view>

#include "backends/code/fatbin.h"

// What can be told from the bytes of PTX, a cubin or a fatbin.

namespace spherelab {

/// `bytes`, if they are whole. The driver takes no size, and would read past the end of a cut-off
/// file. Throws a BuildError that names the file.
std::string checked_image(const std::string& name, std::string bytes);

/// Whether any kernel recurses, or makes indirect calls that may. Nobody can then tell how much
/// stack it needs.
bool may_recurse(std::string_view image);

}  // namespace spherelab
