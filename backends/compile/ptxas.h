#pragma once

#include <string>

#include "backends/compile/gpu_code.h"

namespace spherelab {

/// A cubin of `ptx`, much as a driver would make it, from the toolkit's assembler. `name` is for
/// messages. Throws Unavailable or a BuildError.
GpuCode assemble(const std::string& ptx, const std::string& name, const Target& target,
                 const KernelOptions& options);

}  // namespace spherelab
