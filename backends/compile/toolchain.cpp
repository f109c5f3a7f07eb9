#include "backends/compile/toolchain.h"

#include <fmt/format.h>

#include "backends/compile/entry_check.h"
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

/// A macro that no file mentions is most likely a slip, and would otherwise pass for a harmless
/// one.
std::string idle_macros_warning(const KernelOptions& options, const std::string& source) {
  std::string warnings;
  for (const auto& [name, value] : options.defines) {
    if (source.find(name.substr(0, name.find('('))) == std::string::npos) {
      warnings +=
          fmt::format("warning: define={}={} may do nothing: {} never mentions {}\n", name, value,
                      options.user.is_given() ? "your code" : "the built-in kernel", name);
    }
  }
  return warnings;
}

}  // namespace

GpuCode Toolchain::with_nvrtc(const Target& target, const KernelOptions& options,
                              const SceneTraits& traits, BuildReport& report) const {
  check_target(target);
  Stopwatch stopwatch;
  const Nvrtc& nvrtc = Nvrtc::instance(options.toolkit);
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
  const Nvrtc& nvrtc = Nvrtc::instance(options.toolkit);
  const JitLink& linker = JitLink::instance(options.toolkit);
  const Unit unit = linked_module(options, traits);
  const auto flags = linker.flags(target, options);
  report.compiler = fmt::format("{} and {}, then {}", prebuilt_report(options).compiler,
                                nvrtc.name(), linker.name());
  double compile_ms = nvrtc.startup_ms();
  GpuCode code = cached(report.compiler + nvrtc.fingerprint(), flags, unit, options, report, [&] {
    const GpuCode module =
        nvrtc.compile(CodeKind::kLtoIr, unit,
                      nvrtc.flags({CodeKind::kLtoIr, target.architecture, target.suffix}, options));
    compile_ms += stopwatch.lap();
    GpuCode linked = linker.link(target.kind, prebuilt_library(options), module.image, flags);
    linked.log.insert(0, module.log);
    if (options.user.is_given()) {
      const auto ptx_flags =
          linker.flags({CodeKind::kPtx, target.architecture, target.suffix}, options);
      linked.ptx =
          target.kind == CodeKind::kPtx
              ? linked.image
              : linker.link(CodeKind::kPtx, prebuilt_library(options), module.image, ptx_flags)
                    .image;
    }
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
  const Nvcc& nvcc = Nvcc::instance(options.toolkit);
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
  if (runs_nvcc(options)) return with_nvcc(target, options, traits, report);
  if (options.records && !build::kHasRecordingKernel) {
    const int built = prebuilt_ptx_for(target.architecture, options).value();
    return with_nvcc({target.kind, built}, options, traits, report);
  }
  report = prebuilt_report(options);
  GpuCode code = emit_prebuilt(target, options, traits);
  code.compiler = report.compiler;
  return code;
}

GpuCode Toolchain::cached(std::string_view compiler, const std::vector<std::string>& flags,
                          const Unit& unit, const KernelOptions& options, BuildReport& report,
                          const std::function<GpuCode()>& compile) const {
  UserCode compiled = options.user;
  compiled.launch.clear();
  const UserFiles files = files_of(compiled);
  report.flags = compiler_flags(options);
  report.source = options.user.is_given() ? digest_of(files.contents) : source_digest(options);
  report.compiles_at_run_time = true;

  // A user's text includes the built-in headers, which change from release to release.
  const std::string key =
      CodeCache::key(compiler, flags,
                     fmt::format("{}\n{}\n{}\n{}\n{}", source_digest(options), headers_digest(),
                                 fmt::join(unit.include_folders, "\n"), unit.text, files.contents));
  const bool may_cache = cache_ && files.is_complete;
  std::optional<GpuCode> code = may_cache ? cache_->find(key) : std::nullopt;
  if (!code) {
    report.compiled_now = true;
    code = compile();
    code->compiler = report.compiler;
    code->log += idle_macros_warning(
        options, options.user.is_given() ? files.contents
                                         : unit.text.substr(macro_definitions(options).size()));
    // A file that was saved meanwhile may or may not be in the code.
    if (may_cache && files_of(compiled).contents == files.contents) cache_->store(key, *code);
  }
  if (!options.user.kernel.empty()) check_entry_points(code->ptx, options.user);
  return *code;
}

}  // namespace spherelab
