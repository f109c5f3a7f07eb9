#include "backends/compile/toolchain.h"

#include <fmt/format.h>

#include "backends/code/elf_file.h"
#include "backends/compile/diagnostics.h"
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
#include "support/text/names.h"

namespace spherelab {
namespace {

/// CUDA 12 still knows older ones, and would only say what it lacks for them, line by line.
void check_target(const Target& target) {
  if (target.architecture >= kOldestArchitecture) return;
  throw InputError(
      "the kernel needs sm_{} or newer, so it has no code for sm_{}; choose another --arch",
      kOldestArchitecture, target.architecture);
}

/// The main unit and the user's links.
struct Parts {
  std::vector<Unit> units;
  std::vector<LinkInput> compiled;
  std::string warnings;
};

Parts parts_of(const Unit& main, const Target& target, const KernelOptions& options,
               const SceneTraits& traits, bool optimizes) {
  Parts parts{{main}, {}, ""};
  for (const std::string& file : options.user.links) {
    if (is_linked_source(file)) {
      parts.units.push_back(linked_source(file, options, traits));
    } else {
      parts.compiled.push_back(read_link_input(file, target));
      parts.warnings += link_warnings(parts.compiled.back(), options.math, optimizes);
    }
  }
  return parts;
}

/// A user's cubin comes with the linked PTX, unless an input has no LTO-IR to make that from.
GpuCode link_inputs(const JitLink& linker, const std::vector<LinkInput>& inputs, Target target,
                    const KernelOptions& options) {
  const auto plain = std::ranges::find(inputs, false, &LinkInput::has_lto_ir);
  if (target.kind == CodeKind::kPtx && plain != inputs.end())
    throw InputError("{} has no LTO-IR, so the link gives no PTX, only a cubin", plain->name);
  GpuCode code = linker.link(target.kind, inputs, linker.flags(target, options));
  if (!options.user.is_given() || plain != inputs.end()) return code;
  code.ptx = std::exchange(target.kind, CodeKind::kPtx) == CodeKind::kPtx
                 ? code.image
                 : linker.link(target.kind, inputs, linker.flags(target, options)).image;
  return code;
}

LinkInput library_for(const JitLink& linker, const KernelOptions& options) {
  const auto [major, minor] = linker.version();
  if (major != build::kCudaMajor || minor < build::kCudaMinor) {
    throw Unavailable({fmt::format("{} cannot read the built-in kernel's library, from CUDA {}",
                                   linker.name(), build::kCudaVersion),
                       "Use --backend=nvrtc with that toolkit."});
  }
  return {"the built-in kernel", LinkInput::Form::kFatbin, std::string(prebuilt_library(options))};
}

GpuCode link_with_nvcc(const Nvcc& nvcc, const Unit& unit, const Target& target,
                       const KernelOptions& options, const SceneTraits& traits) {
  if (target.kind == CodeKind::kPtx)
    throw InputError("nvcc links machine code, so aot has no PTX of linked files; lto has");
  const bool optimizes =
      has_word(options.flags, "-dlto") || has_word(options.flags, "--dlink-time-opt");
  const Parts parts = parts_of(unit, target, options, traits, optimizes);
  const auto only_ir = std::ranges::find(parts.compiled, false, &LinkInput::has_plain_code);
  if (!optimizes && only_ir != parts.compiled.end()) {
    throw InputError("{} has only LTO-IR; link it with --backend=lto or --backend=aot:flag=-dlto",
                     only_ir->name);
  }
  GpuCode code = nvcc.link(parts.units, parts.compiled, Nvcc::flags(target, options));
  code.log += parts.warnings;
  return code;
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
  const bool needs_library = options.user.kernel.empty();
  const Unit unit = needs_library ? linked_module(options, traits) : whole_kernel(options, traits);
  const auto nvrtc_flags =
      nvrtc.flags({CodeKind::kLtoIr, target.architecture, target.suffix}, options);
  auto flags = linker.flags(target, options);
  flags.insert(flags.end(), nvrtc_flags.begin(), nvrtc_flags.end());
  report.compiler =
      fmt::format("{}{}, then {}", needs_library ? prebuilt_report(options).compiler + " and " : "",
                  nvrtc.name(), linker.name());
  if (options.specialize) report.traits = traits;
  double compile_ms = nvrtc.startup_ms();
  GpuCode code = cached(report.compiler + nvrtc.fingerprint(), flags, unit, options, report, [&] {
    Parts parts = parts_of(unit, target, options, traits, true);
    std::vector<LinkInput> inputs;
    if (needs_library) inputs.push_back(library_for(linker, options));
    for (const Unit& part : parts.units) {
      const GpuCode module = nvrtc.compile(CodeKind::kLtoIr, part, nvrtc_flags);
      inputs.push_back({part.name, LinkInput::Form::kLtoIr, module.image});
      parts.warnings += module.log;
    }
    inputs.insert(inputs.end(), parts.compiled.begin(), parts.compiled.end());
    compile_ms += stopwatch.lap();
    GpuCode linked = link_inputs(linker, inputs, target, options);
    linked.log.insert(0, parts.warnings);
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
  GpuCode code = cached(nvcc.name(), flags, unit, options, report, [&] {
    return options.user.links.empty() ? nvcc.compile(unit, flags)
                                      : link_with_nvcc(nvcc, unit, target, options, traits);
  });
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
  const UserFiles files = compiled_files_of(options.user);
  report.flags = compiler_flags(options);
  report.source = options.user.is_given() ? digest_of(files.contents) : source_digest(options);
  report.compiles_at_run_time = true;

  // A user's text includes the built-in headers, which change from release to release.
  const std::string key =
      CodeCache::key(compiler, flags,
                     fmt::format("{}\n{}\n{}\n{}\n{}", source_digest(options), headers_digest(),
                                 fmt::join(unit.include_folders, "\n"), unit.text, files.contents));
  // A flag may bring in files of its own, as --pre-include does.
  const bool may_cache = cache_ && files.is_complete && options.flags.empty();
  std::optional<GpuCode> code = may_cache ? cache_->find(key) : std::nullopt;
  if (!code) {
    report.compiled_now = true;
    code = compile();
    code->compiler = report.compiler;
    code->ptx = with_plain_paths(code->ptx, options.user);
    if (!is_elf(code->image)) code->image = with_plain_paths(code->image, options.user);
    code->log += warnings_about(code->ptx);
    if (!options.user.shader.empty()) code->log += shared_variables_warning(code->ptx);
    code->log += idle_macros_warning(
        options, options.user.is_given() ? files.contents
                                         : unit.text.substr(macro_definitions(options).size()));
    // A file that was saved meanwhile may or may not be in the code.
    if (may_cache && compiled_files_of(options.user).contents == files.contents)
      cache_->store(key, *code);
  }
  if (!options.user.kernel.empty()) check_entry_points(*code, options.user);
  return *code;
}

}  // namespace spherelab
