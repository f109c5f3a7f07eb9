#pragma once

#include <memory>

#include "backends/compile/gpu_code.h"
#include "backends/cuda/cuda_backends.h"
#include "backends/cuda/gpu.h"
#include "backends/cuda/gpu_kernel.h"

// The one CUDA renderer; backends differ only in where its kernel came from. Each of these adds the
// context's time and what it learns of the kernel to `report`.

namespace spherelab {

std::unique_ptr<Renderer> make_gpu_renderer(const std::shared_ptr<Gpu>& gpu, StartBatch start,
                                            BuildReport report);

/// The last stage of `report` must be "load".
std::unique_ptr<Renderer> make_gpu_renderer(const std::shared_ptr<Gpu>& gpu, GpuKernel kernel,
                                            const KernelOptions& options, BuildReport report);

/// Loads `code` as a module first. The pipeline of `report` is the shot's, and is dropped if the
/// code is general.
std::unique_ptr<Renderer> load_gpu_renderer(const std::shared_ptr<Gpu>& gpu, const GpuCode& code,
                                            const KernelOptions& options, BuildReport report);

}  // namespace spherelab
