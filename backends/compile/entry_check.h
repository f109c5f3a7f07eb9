#pragma once

#include <string_view>

#include "backends/compile/variant.h"

namespace spherelab {

/// Throws a BuildError if the PTX of a user's kernel has no entry point, or if it has no launch
/// file and its spherelab_render does not take this program's parameters. Such a kernel would load,
/// and draw a wrong picture or fault.
void check_entry_points(std::string_view ptx, const UserCode& code);

}  // namespace spherelab
