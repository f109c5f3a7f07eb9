#include <unistd.h>

#include "app/cli/shared_flags.h"
#include "backends/compile/image_check.h"
#include "backends/compile/kernel_source.h"
#include "backends/compile/nvcc.h"
#include "backends/device/cpu/host_device.h"
#include "backends/session/device_scene.h"
#include "support/files/output_file.h"
#include "support/input_error.h"
#include "support/text/names.h"
#include "support/text/numbers.h"

namespace spherelab {
namespace {

enum class Emit { kSource, kPtx, kCubin, kSass };
constexpr Names<Emit, 4> kEmitNames{"--emit", {"source", "ptx", "cubin", "sass"}};

int parse_architecture(std::string_view text) {
  if (text.starts_with("sm_") || text.starts_with("compute_"))
    text.remove_prefix(text.find('_') + 1);
  const auto number = to_number(text);
  if (!number) throw InputError("--arch must be like sm_90");
  return static_cast<int>(checked_whole("the number of --arch", *number, 10, 999));
}

/// Empty, for code that renders any picture, unless there is a scene or the variant is specialised.
SceneTraits traits_from(const Arguments& arguments, const Variant& variant, Emit emit,
                        const Console& console) {
  const std::vector<std::string>& operands = arguments.operands();
  if (!variant.options.specialize) {
    if (operands.empty() && given_settings(arguments).values.empty()) return {};
    if (emit == Emit::kSource || !variant.options.user.kernel.empty()) {
      throw InputError("{} depends on a scene only with --backend=nvrtc:specialize",
                       emit == Emit::kSource ? "the source" : "a user's kernel");
    }
  }
  const Scene scene =
      scene_from(operands.empty() ? "classic" : operands.front(), arguments, console);
  return traits_of(DeviceScene(host_device(), scene), scene.settings);
}

std::string resources_text(const std::string& log) {
  const Resources resources = resources_in(log);
  if (!resources.registers) return "a compiled kernel comes with no report of its resources";
  return fmt::format("{} registers, {} bytes of stack, {} bytes spilled, {}", *resources.registers,
                     resources.stack_bytes.value_or(0), resources.spill_bytes.value_or(0),
                     resources.uses_doubles ? "uses double precision" : "no double precision");
}

/// No GPU is consulted here, and nvrtc is the backend that has every option and architecture.
Variant variant_from(const Arguments& arguments, const Registry& registry) {
  Variant variant = registry.completed(parse_variant(arguments.value("backend").value_or("auto")));
  const std::string& file = variant.options.user.kernel;
  if (variant.backend == "auto")
    variant.backend = !file.empty() && is_compiled_kernel(file) ? "ptx" : "nvrtc";
  return variant;
}

ExitCode run_kernel(const Arguments& arguments, const Console& console) {
  const auto what = arguments.value("emit");
  const Emit emit = kEmitNames.parse(what.value_or("cubin"));
  const int architecture = parse_architecture(arguments.value("arch").value_or("sm_90"));
  const std::string output = arguments.value("output").value_or("-");
  if (!what && output != "-") throw InputError("-o needs --emit {}", either_of(kEmitNames.words));
  if (what == "cubin" && output == "-" && isatty(STDOUT_FILENO) != 0) {
    throw InputError("a cubin is binary; name a file with -o");
  }
  require_writable(output);
  require_distinct({&output, 1}, code_files_from(arguments));

  const Registry registry = registry_from(arguments);
  const Variant variant = variant_from(arguments, registry);
  const Backend& backend = registry.backend_for(variant);
  const SceneTraits traits = traits_from(arguments, variant, emit, console);
  if (emit == Emit::kSource) {
    if (variant.options.user.is_given())
      throw InputError("--emit source is for the built-in kernel");
    write_file(output, kernel_source(variant.options, traits, LineMarks::kWithout));
    return ExitCode::kDone;
  }

  const CodeKind kind = emit == Emit::kPtx ? CodeKind::kPtx : CodeKind::kCubin;
  const GpuCode code = backend.emit({kind, architecture}, variant.options, traits);
  if (const std::string warnings = warnings_in(code.log); !warnings.empty()) console.note(warnings);
  std::string summary = fmt::format("{} for sm_{}", variant.name(), architecture);
  if (builds_pipeline(variant.options, traits))
    summary += ", pipeline " + traits.pipeline().value();
  if (kind == CodeKind::kCubin) summary += ": " + resources_text(code.log);
  if (variant.options.user.is_given() && may_recurse(code.image)) summary += "; it looks recursive";
  if (!what) {
    print(summary + "\n");
    return ExitCode::kDone;
  }
  write_file(output, emit == Emit::kSass ? disassemble(code.image) : code.image);
  console.note(output == "-" ? summary : fmt::format("wrote {} from {}", output, summary));
  return ExitCode::kDone;
}

}  // namespace

Subcommand kernel_command() {
  return {"kernel",
          "[SCENE]",
          1,
          "Report on a kernel, or write out its source or code; needs no GPU",
          {{"Flags",
            {{"emit", "source|ptx|cubin|sass", "What to write; without it, only the report"},
             {"backend", "VARIANT", "Whose code (default nvrtc)"},
             {"arch", "sm_NN", "For which GPU (default sm_90)"},
             {"output", "FILE", "Where to (default standard output)", 'o'}}},
           camera_flags(),
           picture_flags(),
           particle_flags(),
           code_flags()},
          {{"kernel --emit source -o kernel.cu", "The whole kernel as one file"},
           {"kernel --kernel mine.cu", "Registers, stack, spills and stray doubles"},
           {"kernel --backend=aot:math=fast --emit ptx", "What nvcc made of it"},
           {"kernel weekend", "Only the pipeline that renders that scene"},
           {"kernel weekend --backend=nvrtc:specialize --emit ptx", "With that scene compiled in"},
           {"kernel --arch sm_89 --emit cubin -o kernel.cubin", "Machine code from NVRTC"}},
          run_kernel};
}

}  // namespace spherelab
