#pragma once

#include "backends/compile/gpu_code.h"

namespace spherelab {

/// Throws a BuildError if a user's kernel has no entry point, or if it has no launch
/// file and its spherelab_render does not take this program's parameters. Such a kernel would load,
/// and draw a wrong picture or fault.
void check_entry_points(const GpuCode& made, const UserCode& code);

}  // namespace spherelab
