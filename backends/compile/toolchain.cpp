#include "backends/compile/toolchain.h"

#include <fmt/format.h>

#include "backends/compile/image_check.h"
#include "backends/compile/jit_link.h"
#include "backends/compile/kernel_source.h"
#include "backends/compile/nvcc.h"
#include "backends/compile/nvrtc.h"
#include "backends/compile/prebuilt.h"
#include "backends/device/architecture.h"
#include "support/build_config.h"
#include "support/files/input_file.h"
#include "support/input_error.h"

namespace spherelab {
namespace {

/// CUDA 12 still knows older ones, and would only say what it lacks for them, line by line.
void check_target(const Target& target) {
  if (target.architecture >= kOldestArchitecture) return;
  throw InputError(
      "the kernel needs sm_{} or newer, so it has no code for sm_{}; choose another --arch",
      kOldestArchitecture, target.architecture);
}

}  // namespace

GpuCode Toolchain::with_nvrtc(const Target& target, const KernelOptions& options,
                              const SceneTraits& traits, BuildReport& report) const {
  check_target(target);
  Stopwatch stopwatch;
  const Nvrtc& nvrtc = Nvrtc::instance();
  const Unit unit = whole_kernel(options, traits);
  const auto flags = nvrtc.flags(target, options);
  report.compiler = nvrtc.name();
  if (options.specialize) report.traits = traits;
  GpuCode code = cached(nvrtc.fingerprint(), flags, unit, options, report,
                        [&] { return nvrtc.compile(target.kind, unit, flags); });
  report.stages.push_back({"compile", nvrtc.startup_ms() + stopwatch.lap()});
  return code;
}

GpuCode Toolchain::with_linker(const Target& target, const KernelOptions& options,
                               const SceneTraits& traits, BuildReport& report) const {
  check_target(target);
  Stopwatch stopwatch;
  const Nvrtc& nvrtc = Nvrtc::instance();
  const JitLink& linker = JitLink::instance();
  const Unit unit = linked_module(options, traits);
  const auto flags = linker.flags(target, options);
  report.compiler = fmt::format("{} and {}, then {}", prebuilt_report(options).compiler,
                                nvrtc.name(), linker.name());
  double compile_ms = nvrtc.startup_ms();
  GpuCode code = cached(report.compiler + nvrtc.fingerprint(), flags, unit, options, report, [&] {
    const GpuCode module = nvrtc.compile(
        CodeKind::kLtoIr, unit, nvrtc.flags({CodeKind::kLtoIr, target.architecture}, options));
    compile_ms += stopwatch.lap();
    GpuCode linked = linker.link(target.kind, prebuilt_library(options), module.image, flags);
    linked.log.insert(0, module.log);
    return linked;
  });
  report.stages.insert(report.stages.end(), {{"compile", compile_ms}, {"link", stopwatch.lap()}});
  return code;
}

GpuCode Toolchain::with_nvcc(const Target& target, const KernelOptions& options,
                             const SceneTraits& traits, BuildReport& report) const {
  if (!options.user.kernel.empty() && is_compiled_kernel(options.user.kernel)) {
    GpuCode code{checked_image(options.user.kernel, read_whole_file(options.user.kernel)), ""};
    report.compiler = "whatever made " + options.user.kernel;
    report.source = digest_of(code.image);
    return code;
  }
  Stopwatch stopwatch;
  const Nvcc& nvcc = Nvcc::instance();
  const Unit unit = whole_kernel(options, traits);
  const auto flags = Nvcc::flags(target, options);
  report.compiler = nvcc.name();
  GpuCode code =
      cached(nvcc.name(), flags, unit, options, report, [&] { return nvcc.compile(unit, flags); });
  report.stages.push_back({"compile", stopwatch.lap()});
  return code;
}

GpuCode Toolchain::from_nvcc(const Target& target, const KernelOptions& options,
                             const SceneTraits& traits, BuildReport& report) const {
  check_target(target);
  if (!options.user.kernel.empty()) return with_nvcc(target, options, traits, report);
  if (options.records && !build::kHasRecordingKernel) {
    const int built = prebuilt_ptx_for(target.architecture, options).value();
    return with_nvcc({target.kind, built}, options, traits, report);
  }
  report = prebuilt_report(options);
  return emit_prebuilt(target, options, traits);
}

GpuCode Toolchain::cached(std::string_view compiler, const std::vector<std::string>& flags,
                          const Unit& unit, const KernelOptions& options, BuildReport& report,
                          const std::function<GpuCode()>& compile) const {
  const UserFiles files = files_of(options.user);
  report.flags = compiler_flags(options);
  report.source = options.user.is_given() ? digest_of(files.contents) : source_digest(options);
  report.compiles_at_run_time = true;

  // A user's text includes the built-in headers, which change from release to release.
  const std::string key =
      CodeCache::key(compiler, flags,
                     fmt::format("{}\n{}\n{}\n{}\n{}", source_digest(options), headers_digest(),
                                 fmt::join(unit.include_folders, "\n"), unit.text, files.contents));
  const bool may_cache = cache_ && files.is_complete;
  if (const auto found = may_cache ? cache_->find(key) : std::nullopt) return *found;
  report.compiled_now = true;
  GpuCode code = compile();
  // A file that was saved meanwhile may or may not be in the code.
  if (may_cache && files_of(options.user).contents == files.contents) cache_->store(key, code);
  return code;
}

}  // namespace spherelab
