#include "backends/cuda/cuda_backends.h"

#include "backends/cuda/gpu_backend.h"

namespace spherelab {

Backends make_cuda_backends(const MachineOptions& machine) {
  const auto gpu = std::make_shared<LazyGpu>(load_driver, machine.device);
  Backends backends;
  backends.push_back(make_aot_backend(gpu));
  backends.push_back(make_nvrtc_backend(gpu, machine.cache_folder));
  backends.push_back(make_ptx_backend(gpu));
  return backends;
}

}  // namespace spherelab
