#include "backends/cuda/cuda_backends.h"

#include "backends/cuda/gpu_backend.h"
#include "backends/cuda/gpu_renderer.h"
#include "backends/cuda/survey.h"

namespace spherelab {

Cuda make_cuda(const MachineOptions& machine) {
  const auto gpu = std::make_shared<LazyGpu>(load_driver, machine.gpu);
  Cuda cuda;
  for (const auto make :
       {make_aot_backend, make_nvrtc_backend, make_ptx_backend, make_lto_backend}) {
    cuda.backends.push_back(make({gpu, Toolchain(machine.cache_folder)}));
  }
  cuda.device = [gpu] {
    gpu->get()->driver();
    return gpu->get();
  };
  cuda.renderer_for = [gpu](StartBatch start, BuildReport report) {
    return make_gpu_renderer(gpu->get(), std::move(start), std::move(report));
  };
  return cuda;
}

std::vector<Finding> survey_cuda() {
  std::vector<Finding> findings = survey_driver(load_driver);
  for (Finding& finding : survey_toolkit()) findings.push_back(std::move(finding));
  return findings;
}

}  // namespace spherelab
