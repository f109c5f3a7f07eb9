#include "backends/compile/prebuilt.h"

#include <fmt/format.h>

#include "backends/compile/embedded.h"
#include "backends/compile/entry_points.h"
#include "backends/compile/gpu_code.h"
#include "backends/compile/kernel_source.h"
#include "backends/device/architecture.h"
#include "support/build_config.h"
#include "support/input_error.h"
#include "support/text/names.h"

namespace spherelab {
namespace {

std::string_view prebuilt_file(const KernelOptions& options, std::string_view name) {
  return embedded_file(
      fmt::format("{}-{}/{}", entry_name(options), mode_name(options.math).value(), name));
}

std::span<const int> architectures_of(const KernelOptions& options) {
  return {build::kArchitectures.begin(), options.records ? 1 : build::kArchitectures.size()};
}

}  // namespace

std::optional<std::string> objection_to_library(const KernelOptions& options) {
  if (options.specialize) return "code built by nvcc knows no scene; nvrtc can specialize";
  if (mode_name(options.math)) return std::nullopt;
  return fmt::format("code built by nvcc comes only as math={}; nvrtc takes any mix of options",
                     either_of(names_of(kMathModes)));
}

std::optional<std::string> objection_to_nvcc(const KernelOptions& options) {
  if (!options.user.shader.empty()) return "a shader needs nvrtc or lto";
  if (runs_nvcc(options) && !options.specialize) return std::nullopt;
  if (!options.specialize && options.instructs_compiler())
    return "the code that was built in takes no define or flag; nvrtc compiles it anew";
  if (options.lineinfo) return "the code that was built in has no line information; nvrtc adds it";
  return objection_to_library(options);
}

std::string_view prebuilt_library(const KernelOptions& options) {
  return prebuilt_file(options, "library.fatbin");
}

std::optional<int> prebuilt_ptx_for(int architecture, const KernelOptions& options) {
  std::optional<int> newest;
  for (const int built : architectures_of(options)) {
    if (built <= architecture) newest = built;
  }
  return newest;
}

std::optional<int> prebuilt_cubin_for(int architecture, const KernelOptions& options) {
  return cubin_for(architecture, architectures_of(options));
}

std::string prebuilt_log(const KernelOptions& options, const SceneTraits& traits,
                         int architecture) {
  const auto built = prebuilt_cubin_for(architecture, options);
  if (!built) return "";
  const std::string_view log = prebuilt_file(options, fmt::format("sm_{}.log", *built));
  if (!traits.pipeline()) return std::string(log);
  constexpr std::string_view kHeading = "ptxas info    : Function properties for ";
  const auto begin = log.find(fmt::format("{}{}\n", kHeading, entry_point(traits.pipeline())));
  if (begin == log.npos) return "";
  return std::string(log.substr(begin, log.find(kHeading, begin + 1) - begin));
}

GpuCode emit_prebuilt(const Target& target, const KernelOptions& options,
                      const SceneTraits& traits) {
  const auto [kind, architecture, suffix] = target;
  if (suffix != '\0')
    throw InputError("no code for sm_{} is built in; nvrtc compiles for it", target.number());
  const bool is_ptx = kind == CodeKind::kPtx;
  const auto built =
      is_ptx ? prebuilt_ptx_for(architecture, options) : prebuilt_cubin_for(architecture, options);
  if (!built) throw InputError("{}", Unavailable(no_prebuilt_code(architecture)).what());
  const std::string_view image =
      prebuilt_file(options, fmt::format("sm_{}.{}", *built, is_ptx ? "ptx" : "cubin"));
  if (!is_ptx) return {std::string(image), prebuilt_log(options, traits, architecture)};
  if (!traits.pipeline()) return {std::string(image), ""};
  return {with_only_entry(image, entry_point(traits.pipeline())), ""};
}

Obstacle no_prebuilt_code(int architecture) {
  const bool was_dropped = build::kCudaMajor >= 13 && architecture < 75;
  return {
      fmt::format("this program has code for sm_{}, but none for sm_{}",
                  fmt::join(std::span(build::kArchitectures), ", sm_"), architecture),
      fmt::format("Build it with {}-DSPHERELAB_CUDA_ARCHITECTURES={}, or use --backend={}.",
                  was_dropped ? "CUDA 12 and " : "", architecture, was_dropped ? "cpu" : "nvrtc")};
}

BuildReport prebuilt_report(const KernelOptions& options) {
  BuildReport report;
  report.compiler = fmt::format("nvcc {}", build::kCudaVersion);
  report.flags = compiler_flags(options);
  report.source = source_digest(options);
  return report;
}

}  // namespace spherelab
