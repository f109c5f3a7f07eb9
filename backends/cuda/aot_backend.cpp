#include <cuda_runtime_api.h>

#include "backends/build_config.h"
#include "backends/compile/gpu_code.h"
#include "backends/compile/prebuilt.h"
#include "backends/cuda/gpu_backend.h"
#include "backends/cuda/gpu_renderer.h"
#include "scenes/input_error.h"

// nvcc gives each build of the kernel a host function, whose address names it.
#define SPHERELAB_DECLARE(mode, ...)                                        \
  extern "C" void spherelab_render_##mode(spherelab::kernel::RenderParams); \
  extern "C" void spherelab_record_##mode(spherelab::kernel::RenderParams);
SPHERELAB_MATH_MODES(SPHERELAB_DECLARE)
#undef SPHERELAB_DECLARE

namespace spherelab {
namespace {

const void* entry_for(const KernelOptions& options) {
#define SPHERELAB_MATCH(mode, ...)                                                   \
  if (mode_name(options.math) == #mode) {                                            \
    return reinterpret_cast<const void*>(options.records ? spherelab_record_##mode   \
                                                         : spherelab_render_##mode); \
  }
  SPHERELAB_MATH_MODES(SPHERELAB_MATCH)
#undef SPHERELAB_MATCH
  throw std::invalid_argument("aot was given options that it objects to");
}

template <class Error>
void check(cudaError_t result, std::string_view what) {
  if (result == cudaSuccess) return;
  throw Error(fmt::format("{}: {} (CUDA error {})", what, cudaGetErrorString(result),
                          static_cast<int>(result)));
}

GpuKernel load_kernel(const Gpu& gpu, const void* entry) {
  check<DeviceError>(cudaSetDevice(gpu.options().ordinal), "the CUDA runtime did not start");
  cudaFuncAttributes attributes{};
  check<BuildError>(cudaFuncGetAttributes(&attributes, entry), "the kernel did not load");
  const auto start = [entry](const LaunchShape& shape, void* argument) {
    check<DeviceError>(
        cudaLaunchKernel(entry, {shape.blocks_across, shape.blocks_down},
                         {shape.block.width, shape.block.height}, &argument, 0, nullptr),
        "the GPU failed while starting the kernel");
  };
  return {attributes.numRegs, static_cast<int>(attributes.localSizeBytes),
          attributes.maxThreadsPerBlock, true, start};
}

class AotBackend final : public GpuBackend {
 public:
  using GpuBackend::GpuBackend;

  std::string_view name() const override { return "aot"; }

  std::optional<std::string> objection(const KernelOptions& options) const override {
    if (!options.user.kernel.empty()) {
      if (is_compiled_kernel(options.user.kernel))
        return "aot takes source; ptx takes a compiled kernel";
    } else if (register_limit(options) != build::kMaxRegisters) {
      return fmt::format("aot was built with maxregs={}; ptx and nvrtc take any",
                         build::kMaxRegisters);
    }
    return objection_to_nvcc(options);
  }

  void probe() const override {
    const int architecture = gpu()->info().architecture;
    // Only the newest architecture's PTX is linked in.
    if (!prebuilt_cubin_for(architecture) && architecture < std::max(build::kArchitectures)) {
      throw Unavailable(no_prebuilt_code(architecture));
    }
  }

  std::unique_ptr<Renderer> prepare(const KernelOptions& options,
                                    const SceneTraits& /*traits*/) const override {
    const int architecture = gpu()->info().architecture;
    if (!options.user.kernel.empty()) {
      BuildReport report;
      const GpuCode code = toolchain().with_nvcc({CodeKind::kCubin, architecture}, options, report);
      return load_gpu_renderer(gpu(), code, options, std::move(report));
    }
    Stopwatch stopwatch;
    GpuKernel kernel = load_kernel(*gpu(), entry_for(options));
    BuildReport report = prebuilt_report(options);
    report.stages = {{"load", stopwatch.lap()}};
    if (const auto built = prebuilt_cubin_for(architecture)) {
      report.spill_bytes = resources_in(prebuilt_file(options, *built, "log")).spill_bytes;
    }
    return make_gpu_renderer(gpu(), std::move(kernel), options, std::move(report));
  }

  GpuCode emit(const Target& target, const KernelOptions& options,
               const SceneTraits& /*traits*/) const override {
    BuildReport unused;
    return options.user.kernel.empty() ? emit_prebuilt(target, options)
                                       : toolchain().with_nvcc(target, options, unused);
  }
};

}  // namespace

std::unique_ptr<Backend> make_aot_backend(const GpuSetting& setting) {
  return std::make_unique<AotBackend>(setting);
}

}  // namespace spherelab
