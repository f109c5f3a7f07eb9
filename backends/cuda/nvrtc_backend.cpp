#include <fmt/format.h>

#include <algorithm>

#include "backends/compile/code_cache.h"
#include "backends/compile/kernel_source.h"
#include "backends/compile/nvrtc.h"
#include "backends/cuda/gpu_backend.h"
#include "backends/cuda/gpu_renderer.h"
#include "backends/cuda/module.h"
#include "scenes/input_error.h"

namespace spherelab {
namespace {

struct Target {
  CodeKind kind;
  int architecture;
};

/// A cubin where NVRTC knows the GPU: it shows link errors at once, and an older driver loads it.
/// A newer GPU gets PTX for the nearest architecture before it.
Target target_for(const DeviceInfo& gpu) {
  const Nvrtc& nvrtc = Nvrtc::instance();
  const std::vector<int>& known = nvrtc.architectures();
  const auto after = std::upper_bound(known.begin(), known.end(), gpu.architecture);
  if (after == known.begin()) {
    throw Unavailable(
        {fmt::format("{} no longer compiles for sm_{}", nvrtc.name(), gpu.architecture),
         "Build with an older CUDA Toolkit, or use --backend=cpu."});
  }
  const int nearest = *std::prev(after);
  return {nearest == gpu.architecture ? CodeKind::kCubin : CodeKind::kPtx, nearest};
}

class NvrtcBackend final : public Backend {
 public:
  NvrtcBackend(std::shared_ptr<LazyGpu> gpu, std::optional<CodeCache> cache)
      : gpu_(std::move(gpu)), cache_(std::move(cache)) {}

  std::string_view name() const override { return "nvrtc"; }
  std::optional<std::string> objection(const KernelOptions& /*options*/) const override {
    return {};
  }
  void probe() const override { target_for(gpu_->get()->info()); }

  std::shared_ptr<Device> device() const override { return gpu_->get(); }

  std::unique_ptr<Renderer> prepare(const KernelOptions& asked,
                                    const SceneTraits& traits) const override {
    const KernelOptions options = tuned_for(asked, traits);
    const auto gpu = gpu_->get();
    BuildReport report;
    Stopwatch stopwatch;
    const GpuCode code = compile(target_for(gpu->info()), options, traits, report);
    report.stages.push_back({"compile", Nvrtc::instance().startup_ms() + stopwatch.lap()});
    LoadedModule module = load_module(gpu, code.image, kRenderEntry, register_limit(options));
    report.stages.push_back({"load", stopwatch.lap()});
    report.spill_bytes = spill_bytes(code.log + module.log);
    report.log = warnings_in(code.log + module.log);
    return make_gpu_renderer(gpu, std::move(module.kernel), options, std::move(report));
  }

  std::string emit(CodeKind kind, const KernelOptions& options, const SceneTraits& traits,
                   int architecture) const override {
    const Nvrtc& nvrtc = Nvrtc::instance();
    const std::vector<int>& known = nvrtc.architectures();
    if (!std::binary_search(known.begin(), known.end(), architecture)) {
      throw InputError("{} does not know sm_{}; it has sm_{}", nvrtc.name(), architecture,
                       fmt::join(known, ", sm_"));
    }
    BuildReport unused;
    return compile({kind, architecture}, tuned_for(options, traits), traits, unused).image;
  }

 private:
  GpuCode compile(const Target& target, const KernelOptions& options, const SceneTraits& traits,
                  BuildReport& report) const {
    const Nvrtc& nvrtc = Nvrtc::instance();
    const std::string source = kernel_source(options, traits, LineMarks::kWith);
    const auto flags = nvrtc.flags(target.kind, options, target.architecture);
    report.compiler = nvrtc.name();
    report.flags = compiler_flags(options);
    report.source = source_digest(options);
    report.compiles_at_run_time = true;
    if (options.specialize) report.traits = traits;

    const std::string key = CodeCache::key(nvrtc.fingerprint(), flags, source);
    std::optional<GpuCode> code = cache_ ? cache_->find(key) : std::nullopt;
    report.compiled_now = !code;
    if (!code) {
      code = nvrtc.compile(target.kind, source, flags);
      if (cache_) cache_->store(key, *code);
    }
    return std::move(*code);
  }

  std::shared_ptr<LazyGpu> gpu_;
  std::optional<CodeCache> cache_;
};

}  // namespace

std::unique_ptr<Backend> make_nvrtc_backend(
    std::shared_ptr<LazyGpu> gpu, const std::optional<std::filesystem::path>& cache_folder) {
  return std::make_unique<NvrtcBackend>(std::move(gpu), std::optional<CodeCache>(cache_folder));
}

}  // namespace spherelab
