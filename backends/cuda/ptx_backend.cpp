#include "backends/build_config.h"
#include "backends/compile/gpu_code.h"
#include "backends/compile/prebuilt.h"
#include "backends/cuda/gpu_backend.h"
#include "backends/cuda/gpu_renderer.h"
#include "backends/cuda/module.h"
#include "scenes/input_error.h"

namespace spherelab {
namespace {

class PtxBackend final : public Backend {
 public:
  explicit PtxBackend(std::shared_ptr<LazyGpu> gpu) : gpu_(std::move(gpu)) {}

  std::string_view name() const override { return "ptx"; }

  std::optional<std::string> objection(const KernelOptions& options) const override {
    return objection_to_prebuilt(options);
  }

  void probe() const override {
    const auto gpu = gpu_->get();
    const DeviceInfo& info = gpu->info();
    if (!prebuilt_ptx_for(info.architecture))
      throw Unavailable(no_prebuilt_code(info.architecture));
    if (gpu->driver_version() < 1000 * build::kCudaMajor + 10 * build::kCudaMinor) {
      throw Unavailable({fmt::format("the PTX is from CUDA {}, and the driver is {}",
                                     build::kCudaVersion, info.driver),
                         "Update the driver, or use --backend=aot or --backend=nvrtc."});
    }
  }

  std::shared_ptr<Device> device() const override { return gpu_->get(); }

  std::unique_ptr<Renderer> prepare(const KernelOptions& options,
                                    const SceneTraits& /*traits*/) const override {
    const auto gpu = gpu_->get();
    Stopwatch stopwatch;
    LoadedModule module =
        load_module(gpu, emit_prebuilt(CodeKind::kPtx, options, gpu->info().architecture),
                    kRenderEntry, register_limit(options));
    BuildReport report = prebuilt_report(options);
    report.compiler += ", then driver " + gpu->info().driver;
    report.stages = {{"load", stopwatch.lap()}};
    report.compiles_at_run_time = true;
    report.compiled_now = !module.log.empty();  // Its own cache answers without a word.
    report.spill_bytes = spill_bytes(module.log);
    report.log = warnings_in(module.log);
    return make_gpu_renderer(gpu, std::move(module.kernel), options, std::move(report));
  }

  std::string emit(CodeKind kind, const KernelOptions& options, const SceneTraits& /*traits*/,
                   int architecture) const override {
    if (kind == CodeKind::kCubin) {
      throw InputError("ptx has no cubin: the driver makes one as it loads; use aot or nvrtc");
    }
    return emit_prebuilt(kind, options, architecture);
  }

 private:
  std::shared_ptr<LazyGpu> gpu_;
};

}  // namespace

std::unique_ptr<Backend> make_ptx_backend(std::shared_ptr<LazyGpu> gpu) {
  return std::make_unique<PtxBackend>(std::move(gpu));
}

}  // namespace spherelab
