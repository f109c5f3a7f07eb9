#include "backends/compile/prebuilt.h"

#include <fmt/format.h>

#include "backends/build_config.h"
#include "backends/compile/embedded.h"
#include "backends/compile/gpu_code.h"
#include "backends/compile/kernel_source.h"
#include "scenes/input_error.h"
#include "scenes/text/names.h"

namespace spherelab {

std::optional<std::string> objection_to_library(const KernelOptions& options) {
  if (options.specialize) return "code built by nvcc knows no scene; nvrtc can specialize";
  if (mode_name(options.math)) return std::nullopt;
  return fmt::format("code built by nvcc comes only as math={}; nvrtc takes any mix of options",
                     either_of(names_of(kMathModes)));
}

std::optional<std::string> objection_to_nvcc(const KernelOptions& options) {
  if (!options.user.shader.empty()) return "a shader needs nvrtc or lto";
  if (!options.user.kernel.empty() && !options.specialize) return std::nullopt;
  if (options.lineinfo) return "the code that was built in has no line information; nvrtc adds it";
  return objection_to_library(options);
}

std::string_view prebuilt_library(const KernelOptions& options) {
  return embedded_file(
      fmt::format("{}-{}/library.fatbin", entry_name(options), mode_name(options.math).value()));
}

std::optional<int> prebuilt_ptx_for(int architecture) {
  std::optional<int> newest;
  for (const int built : build::kArchitectures) {
    if (built <= architecture) newest = built;
  }
  return newest;
}

std::optional<int> prebuilt_cubin_for(int architecture) {
  const auto newest = prebuilt_ptx_for(architecture);
  return newest && *newest / 10 == architecture / 10 ? newest : std::nullopt;
}

std::string_view prebuilt_file(const KernelOptions& options, int architecture,
                               std::string_view extension) {
  return embedded_file(fmt::format("{}-{}/sm_{}.{}", entry_name(options),
                                   mode_name(options.math).value(), architecture, extension));
}

GpuCode emit_prebuilt(const Target& target, const KernelOptions& options) {
  const auto [kind, architecture] = target;
  const bool is_ptx = kind == CodeKind::kPtx;
  const auto built = is_ptx ? prebuilt_ptx_for(architecture) : prebuilt_cubin_for(architecture);
  if (!built) throw InputError("{}", Unavailable(no_prebuilt_code(architecture)).what());
  if (is_ptx) return {std::string(prebuilt_file(options, *built, "ptx")), ""};
  return {std::string(prebuilt_file(options, *built, "cubin")),
          std::string(prebuilt_file(options, *built, "log"))};
}

Obstacle no_prebuilt_code(int architecture) {
  return {fmt::format("this program has code for sm_{}, but none for sm_{}",
                      fmt::join(build::kArchitectures, ", sm_"), architecture),
          fmt::format("Build it with -DSPHERELAB_CUDA_ARCHITECTURES={}, or use --backend=nvrtc.",
                      architecture)};
}

BuildReport prebuilt_report(const KernelOptions& options) {
  BuildReport report;
  report.compiler = fmt::format("nvcc {}", build::kCudaVersion);
  report.flags = compiler_flags(options);
  report.source = source_digest(options);
  return report;
}

}  // namespace spherelab
