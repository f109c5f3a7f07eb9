#include "backends/gpu/gpu_backend.h"

#include "backends/compile/occupancy.h"
#include "backends/compile/ptxas.h"
#include "backends/gpu/gpu_kernel.h"
#include "support/failure.h"

namespace spherelab {

std::unique_ptr<Kernel> GpuBackend::load(const std::string& ptx, const KernelOptions& asked,
                                         const SceneTraits& traits) const {
  const int architecture = gpu()->info().architecture;
  const KernelOptions options = tuned_for(asked, traits, architecture);
  // The driver compiles for one thread at a time, so it is left only what ptxas cannot do here.
  GpuCode code{ptx, ""};
  attempt([&] { code = assemble(ptx, "the kernel", {CodeKind::kCubin, architecture}, options); });
  BuildReport report;
  report.pipeline = traits.pipeline();
  return load_gpu_kernel(gpu(), code, options, std::move(report));
}

}  // namespace spherelab
