#include "backends/nvrtc/nvrtc_backend.h"

#include <fmt/format.h>

#include <algorithm>
#include <future>

#include "backends/compile/nvrtc.h"
#include "backends/compile/occupancy.h"
#include "backends/device/architecture.h"
#include "backends/gpu/gpu_kernel.h"
#include "support/input_error.h"

namespace spherelab {
namespace {

/// A cubin where NVRTC knows the GPU: it shows link errors at once, and an older driver loads it.
/// A newer GPU gets PTX for the nearest architecture before it.
Target target_for(const DeviceInfo& gpu, const Nvrtc& nvrtc) {
  const std::vector<int>& known = nvrtc.architectures();
  const auto after = std::upper_bound(known.begin(), known.end(), gpu.architecture);
  if (after == known.begin()) {
    throw Unavailable(
        {fmt::format("{} no longer compiles for sm_{}", nvrtc.name(), gpu.architecture),
         "Build with an older CUDA Toolkit, or use --backend=cpu for the built-in kernel."});
  }
  const int nearest = *std::prev(after);
  return {nearest == gpu.architecture ? CodeKind::kCubin : CodeKind::kPtx, nearest};
}

void require_known(int architecture, const Nvrtc& nvrtc) {
  const std::vector<int>& known = nvrtc.architectures();
  if (architecture < kOldestArchitecture) return;  // The toolchain has a better reason.
  if (std::binary_search(known.begin(), known.end(), architecture)) return;
  throw InputError("{} does not know sm_{}; it has sm_{}", nvrtc.name(), architecture,
                   fmt::join(known, ", sm_"));
}

}  // namespace

std::optional<std::string> NvrtcBackend::objection(const KernelOptions& options) const {
  if (!options.user.links.empty()) return "nvrtc compiles one file; lto and aot can link";
  if (options.user.kernel.empty() || !is_compiled_kernel(options.user.kernel)) return std::nullopt;
  return "nvrtc takes source; ptx takes a compiled kernel";
}

void NvrtcBackend::probe() const {
  require_driver();
  if (!has_loaded_) {
    // The compilers take about as long to load as the GPU does to wake.
    auto loading = std::async(std::launch::async, [this] { load_compilers(); });
    gpu();
    loading.get();
    has_loaded_ = true;
  }
  target_for(gpu()->info(), Nvrtc::instance());
}

std::unique_ptr<Kernel> NvrtcBackend::prepare(const KernelOptions& asked,
                                              const SceneTraits& traits) const {
  const KernelOptions options = tuned_for(asked, traits, gpu()->info().architecture);
  BuildReport report;
  const Target target = target_for(gpu()->info(), Nvrtc::instance(options.toolkit));
  const GpuCode code = compile(target, options, traits, report);
  report.pipeline = traits.pipeline();
  return load_gpu_kernel(gpu(), code, options, std::move(report));
}

GpuCode NvrtcBackend::emit(const Target& target, const KernelOptions& options,
                           const SceneTraits& traits) const {
  require_known(target.architecture, Nvrtc::instance(options.toolkit));
  BuildReport unused;
  return compile(target, tuned_for(options, traits, target.architecture), traits, unused);
}

void NvrtcBackend::load_compilers() const { Nvrtc::instance(); }

GpuCode NvrtcBackend::compile(const Target& target, const KernelOptions& options,
                              const SceneTraits& traits, BuildReport& report) const {
  return toolchain().with_nvrtc(target, options, traits, report);
}

std::unique_ptr<Backend> make_nvrtc_backend(const GpuSetting& setting) {
  return std::make_unique<NvrtcBackend>(setting);
}

}  // namespace spherelab
