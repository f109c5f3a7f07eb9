#include <unistd.h>

#include "app/cli/shared_flags.h"
#include "backends/compile/kernel_source.h"
#include "backends/cpu/host_device.h"
#include "scenes/files/output_file.h"
#include "scenes/input_error.h"
#include "scenes/text/names.h"
#include "scenes/text/numbers.h"

namespace spherelab {
namespace {

enum class Emit { kSource, kPtx, kCubin };
constexpr Names<Emit, 3> kEmitNames{"--emit", {"source", "ptx", "cubin"}};

int parse_architecture(std::string_view text) {
  if (text.starts_with("sm_") || text.starts_with("compute_"))
    text.remove_prefix(text.find('_') + 1);
  const auto number = to_number(text);
  if (!number) throw InputError("--arch must be like sm_90");
  return static_cast<int>(checked_whole("the number of --arch", *number, 10, 999));
}

SceneTraits traits_from(const Arguments& arguments, const Variant& variant,
                        const Console& console) {
  const std::vector<std::string>& operands = arguments.operands();
  if (!variant.options.specialize) {
    if (operands.empty() && given_settings(arguments).empty()) return {};
    throw InputError("only --backend=nvrtc:specialize has code that depends on a scene");
  }
  const Scene scene =
      scene_from(operands.empty() ? "classic" : operands.front(), arguments, console);
  return traits_of(World(host_device(), scene), scene.shot);
}

ExitCode run_kernel(const Arguments& arguments, const Console& console) {
  const auto what = arguments.value("emit");
  if (!what) throw InputError("kernel needs --emit {}", either_of(kEmitNames.words));
  const Emit emit = kEmitNames.parse(*what);
  const int architecture = parse_architecture(arguments.value("arch").value_or("sm_90"));
  const std::string output = arguments.value("output").value_or("-");
  if (emit == Emit::kCubin && output == "-" && isatty(STDOUT_FILENO) != 0) {
    throw InputError("a cubin is binary; name a file with -o");
  }
  require_writable(output);

  Variant variant = parse_variant(arguments.value("backend").value_or("auto"));
  // No GPU is consulted here, and nvrtc is the backend that has every option and architecture.
  if (variant.backend == "auto") variant.backend = "nvrtc";
  const Registry registry = registry_from(arguments);
  const Backend& backend = registry.backend_for(variant);

  const SceneTraits traits = traits_from(arguments, variant, console);

  if (emit == Emit::kSource) {
    write_file(output, kernel_source(variant.options, traits, LineMarks::kWithout));
    return ExitCode::kDone;
  }
  const CodeKind kind = emit == Emit::kPtx ? CodeKind::kPtx : CodeKind::kCubin;
  const std::string code = backend.emit(kind, variant.options, traits, architecture);
  write_file(output, code);
  if (output != "-") {
    console.note(fmt::format("wrote {}: {} bytes from {} for sm_{}", output, code.size(),
                             variant.name(), architecture));
  }
  return ExitCode::kDone;
}

}  // namespace

Command kernel_command() {
  return {"kernel",
          "[SCENE] --emit source|ptx|cubin",
          1,
          "Write out the kernel's source or compiled code; needs no GPU",
          {{"Flags",
            {{"emit", "source|ptx|cubin", "What to write"},
             {"backend", "VARIANT", "Whose code (default nvrtc)"},
             {"arch", "sm_NN", "For which GPU (default sm_90)"},
             {"output", "FILE", "Where to (default standard output)", 'o'}}},
           camera_flags(),
           picture_flags()},
          {{"kernel --emit source -o kernel.cu", "The whole kernel as one file"},
           {"kernel --backend=aot:math=fast --emit ptx", "What nvcc made of it"},
           {"kernel weekend --backend=nvrtc:specialize --emit ptx", "With that scene compiled in"},
           {"kernel --arch sm_89 --emit cubin -o kernel.cubin", "Machine code from NVRTC"}},
          run_kernel};
}

}  // namespace spherelab
