#pragma once

#include <memory>

#include "backends/cuda/gpu.h"
#include "backends/cuda/gpu_kernel.h"
#include "backends/renderer.h"

namespace spherelab {

/// The one CUDA renderer; backends differ only in where `kernel` came from. It adds the context's
/// time and the kernel's resources to `report`, whose last stage must be "load".
std::unique_ptr<Renderer> make_gpu_renderer(const std::shared_ptr<Gpu>& gpu, GpuKernel kernel,
                                            const KernelOptions& options, BuildReport report);

}  // namespace spherelab
