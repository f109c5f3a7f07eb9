#include <cuda_runtime_api.h>

#include "backends/compile/gpu_code.h"
#include "backends/compile/prebuilt.h"
#include "backends/gpu/gpu_backend.h"
#include "backends/gpu/gpu_kernel.h"
#include "support/build_config.h"
#include "support/input_error.h"

// From backends/aot/prebuilt_kernels.cu.
#define SPHERELAB_DECLARE(mode, ...) \
  extern "C" const void* spherelab_find_entry_##mode(const char*);
SPHERELAB_MATH_MODES(SPHERELAB_DECLARE)
#undef SPHERELAB_DECLARE

namespace spherelab {
namespace {

const void* entry_for(const KernelOptions& options, const std::string& pipeline) {
#define SPHERELAB_MATCH(mode, ...) \
  if (mode_name(options.math) == #mode) return spherelab_find_entry_##mode(pipeline.c_str());
  SPHERELAB_MATH_MODES(SPHERELAB_MATCH)
#undef SPHERELAB_MATCH
  throw std::invalid_argument("aot was given options that it objects to");
}

template <class Error>
void check_runtime(cudaError_t result, std::string_view what) {
  if (result == cudaSuccess) return;
  cudaGetLastError();  // Or the next step, which may be for another backend, would report it too.
  throw Error(fmt::format("{}: {} (CUDA error {})", what, cudaGetErrorString(result),
                          static_cast<int>(result)));
}

GpuFunction load_kernel(const Gpu& gpu, const void* entry) {
  check_runtime<DeviceError>(cudaSetDevice(gpu.options().ordinal),
                             "the CUDA runtime did not start");
  cudaFuncAttributes attributes{};
  check_runtime<BuildError>(cudaFuncGetAttributes(&attributes, entry), "the kernel did not load");
  const auto start = [entry](const LaunchShape& shape, void* argument) {
    check_runtime<DeviceError>(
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
    } else if (!runs_nvcc(options) && register_limit(options) != build::kMaxRegisters) {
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

  std::unique_ptr<Kernel> prepare(const KernelOptions& options,
                                  const SceneTraits& traits) const override {
    if (runs_nvcc(options)) return load_as(CodeKind::kCubin, options, traits);
    if (options.records) return prepare_to_record(options, traits);
    BuildReport report = prebuilt_report(options);
    report.pipeline = traits.pipeline();
    Stopwatch stopwatch;
    GpuFunction kernel = load_kernel(*gpu(), entry_for(options, report.pipeline.value()));
    report.stages = {{"load", stopwatch.lap()}};
    report.spill_bytes =
        resources_in(prebuilt_log(options, traits, gpu()->info().architecture)).spill_bytes;
    return make_gpu_kernel(gpu(), std::move(kernel), options, std::move(report));
  }

  GpuCode emit(const Target& target, const KernelOptions& options,
               const SceneTraits& traits) const override {
    BuildReport unused;
    return toolchain().from_nvcc(target, options, traits, unused);
  }

 private:
  /// For code that is not linked in.
  std::unique_ptr<Kernel> load_as(CodeKind kind, const KernelOptions& options,
                                  const SceneTraits& traits) const {
    BuildReport report;
    const GpuCode code =
        toolchain().from_nvcc({kind, gpu()->info().architecture}, options, traits, report);
    report.pipeline = traits.pipeline();
    return load_gpu_kernel(gpu(), code, options, std::move(report));
  }

  /// The recording kernel has machine code for one architecture, and PTX for the others.
  std::unique_ptr<Kernel> prepare_to_record(const KernelOptions& options,
                                            const SceneTraits& traits) const {
    const int architecture = gpu()->info().architecture;
    if (prebuilt_cubin_for(architecture, options))
      return load_as(CodeKind::kCubin, options, traits);
    try {
      return load_as(CodeKind::kPtx, options, traits);
    } catch (const Unavailable& error) {
      throw Unavailable(
          {fmt::format("its recording kernel is PTX for this GPU, and {}", error.obstacle().reason),
           fmt::format("Build with -DSPHERELAB_CUDA_ARCHITECTURES={}, or use --backend=nvrtc.",
                       architecture)});
    }
  }
};

}  // namespace

std::unique_ptr<Backend> make_aot_backend(const GpuSetting& setting) {
  return std::make_unique<AotBackend>(setting);
}

}  // namespace spherelab
