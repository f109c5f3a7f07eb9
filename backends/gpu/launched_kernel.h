#pragma once

#include <memory>

#include "backends/compile/gpu_code.h"
#include "backends/gpu/module.h"
#include "backends/kernel.h"

namespace spherelab {

/// The kernels of `module`, which was loaded from `code`, run as the options' launch file says.
/// Throws an InputError if the two do not match.
std::unique_ptr<Kernel> make_launched_kernel(const std::shared_ptr<Gpu>& gpu, const Module& module,
                                             const GpuCode& code, const KernelOptions& options,
                                             BuildReport report);

}  // namespace spherelab
