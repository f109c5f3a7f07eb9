#include <algorithm>

#include "backends/compile/diagnostics.h"
#include "backends/compile/gpu_code.h"
#include "backends/compile/prebuilt.h"
#include "backends/gpu/gpu_backend.h"
#include "backends/gpu/gpu_kernel.h"
#include "support/build_config.h"
#include "support/input_error.h"
#include "support/text/names.h"

namespace spherelab {
namespace {

class PtxBackend final : public GpuBackend {
 public:
  using GpuBackend::GpuBackend;

  std::string_view name() const override { return "ptx"; }

  std::optional<std::string> objection(const KernelOptions& options) const override {
    const bool is_compiled =
        !options.user.kernel.empty() && is_compiled_kernel(options.user.kernel);
    if (is_compiled && (options.math != FloatOptions{} || options.lineinfo)) {
      return "a compiled kernel has its arithmetic and line information already";
    }
    if (is_compiled && options.instructs_compiler())
      return "a compiled kernel takes no define, flag or toolkit";
    if (std::ranges::any_of(options.flags, is_for_ptxas))
      return "the driver takes no flags for ptxas; aot and nvrtc do";
    if (!options.user.links.empty()) return "ptx loads one file; lto and aot can link";
    if (is_compiled && options.max_registers &&
        !lower_case(options.user.kernel).ends_with(".ptx")) {
      return "machine code has its registers already";
    }
    return objection_to_nvcc(options);
  }

  void probe() const override {
    const DeviceInfo& info = gpu()->info();
    if (!prebuilt_ptx_for(info.architecture))
      throw Unavailable(no_prebuilt_code(info.architecture));
    if (gpu()->driver().version() < 1000 * build::kCudaMajor + 10 * build::kCudaMinor) {
      throw Unavailable({fmt::format("the PTX is from CUDA {}, and the driver is {}",
                                     build::kCudaVersion, info.driver),
                         "Update the driver, or use --backend=aot or --backend=nvrtc."});
    }
  }

  std::unique_ptr<Kernel> prepare(const KernelOptions& options,
                                  const SceneTraits& traits) const override {
    BuildReport report;
    const GpuCode code = toolchain().from_nvcc({CodeKind::kPtx, gpu()->info().architecture},
                                               options, traits, report);
    require_resolved(code.ptx);
    report.pipeline = traits.pipeline();
    report.compiler += ", then driver " + gpu()->info().driver;
    report.compiles_at_run_time = true;
    return load_gpu_kernel(gpu(), code, options, std::move(report));
  }

  GpuCode emit(const Target& target, const KernelOptions& options,
               const SceneTraits& traits) const override {
    const std::string file = lower_case(options.user.kernel);
    const bool has_cubin = file.ends_with(".cubin");
    if (file.ends_with(".fatbin") || (has_cubin && target.kind == CodeKind::kPtx)) {
      throw InputError("{} is not code of that kind", options.user.kernel);
    }
    if (target.kind == CodeKind::kCubin && !has_cubin) {
      throw InputError("ptx has no cubin: the driver makes one as it loads; use aot or nvrtc");
    }
    BuildReport unused;
    return toolchain().from_nvcc(target, options, traits, unused);
  }
};

}  // namespace

std::unique_ptr<Backend> make_ptx_backend(const GpuSetting& setting) {
  return std::make_unique<PtxBackend>(setting);
}

}  // namespace spherelab
