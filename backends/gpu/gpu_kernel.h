#pragma once

#include <memory>

#include "backends/compile/gpu_code.h"
#include "backends/cuda.h"
#include "backends/device/cuda/gpu.h"
#include "backends/gpu/gpu_function.h"

// The one CUDA kernel; backends differ only in where its kernel came from. Each of these adds the
// context's time and what it learns of the kernel to `report`.

namespace spherelab {

std::unique_ptr<Kernel> make_gpu_kernel(const std::shared_ptr<Gpu>& gpu, StartBatch start,
                                        BuildReport report);

/// The last stage of `report` must be "load".
std::unique_ptr<Kernel> make_gpu_kernel(const std::shared_ptr<Gpu>& gpu, GpuFunction kernel,
                                        const KernelOptions& options, BuildReport report);

/// Loads `code` as a module first. The pipeline of `report` is the picture's, and is dropped if the
/// code is general.
std::unique_ptr<Kernel> load_gpu_kernel(const std::shared_ptr<Gpu>& gpu, const GpuCode& code,
                                        const KernelOptions& options, BuildReport report);

}  // namespace spherelab
