#include <unistd.h>

#include "app/cli/shared_flags.h"
#include "app/inspect/kernel_report.h"
#include "backends/code/image.h"
#include "backends/compile/kernel_source.h"
#include "backends/compile/nvcc.h"
#include "backends/compile/shader_parameters.h"
#include "backends/device/cpu/host_device.h"
#include "backends/launch/inputs.h"
#include "backends/launch/signatures.h"
#include "backends/session/device_scene.h"
#include "support/files/output_file.h"
#include "support/input_error.h"
#include "support/text/names.h"

namespace spherelab {
namespace {

enum class Emit { kSource, kPtx, kCubin, kSass };
constexpr Names<Emit, 4> kEmitNames{"--emit", {"source", "ptx", "cubin", "sass"}};

Scene scene_for(const Arguments& arguments, const Console& console) {
  return scene_from(scene_names_from(arguments).front(), arguments, console);
}

/// Empty, for code that renders any picture, unless there is a scene or the variant is specialised.
SceneTraits traits_from(const Arguments& arguments, const Variant& variant, Emit emit,
                        const Console& console) {
  const std::vector<std::string>& operands = arguments.operands();
  if (!variant.options.specialize) {
    if (!variant.options.user.launch.empty()) return {};
    if (operands.empty() && given_settings(arguments).values.empty()) return {};
    if (emit == Emit::kSource || !variant.options.user.kernel.empty()) {
      throw InputError("{} depends on a scene only with --backend=nvrtc:specialize",
                       emit == Emit::kSource ? "the source" : "a user's kernel");
    }
  }
  const Scene scene = scene_for(arguments, console);
  return traits_of(DeviceScene(host_device(), scene), scene.settings);
}

void rehearse_launch(const VariantCode& source, const Arguments& arguments,
                     const Console& console) {
  const std::string& file = source.variant().options.user.launch;
  if (file.empty()) return;
  const GpuCode code = source.cubin();
  const ImageInfo image = describe_image(code.image);
  const LaunchFile launch = matched_to(image, Ptx(code.ptx), read_launch_file(file));
  const Scene scene = scene_for(arguments, console);
  const DeviceScene on_host(host_device(), scene);
  LaunchInputs(launch, scene.settings, *host_device(), on_host.view()).rehearse(launch, image);
}

/// No GPU is consulted here, and nvrtc is the backend that has every option and architecture.
Variant variant_from(const std::string& text, const Registry& registry) {
  Variant variant = registry.completed(parse_variant(text));
  const UserCode& user = variant.options.user;
  if (variant.backend == "auto") {
    variant.backend = user.links.empty() ? "nvrtc" : "lto";
    if (!user.kernel.empty() && is_compiled_kernel(user.kernel)) variant.backend = "ptx";
  }
  registry.backend_for(variant);
  return variant;
}

std::vector<VariantCode> codes_from(const Arguments& arguments, const Registry& registry, Emit emit,
                                    const Console& console) {
  const auto arch = arguments.value("arch");
  const auto architecture = arch ? std::optional(parse_architecture(*arch)) : std::nullopt;
  // Of several --backend flags only the last counts here, as for render.
  const std::string list = arguments.value("backend").value_or("auto");
  std::vector<std::string> texts;
  for (const std::string_view text : split_unescaped(list, ',')) texts.emplace_back(trim(text));
  if (texts.size() > 2) throw InputError("kernel compares two variants, not {}", texts.size());
  if (texts.size() == 2 && arguments.value("emit"))
    throw InputError("--emit writes the code of one variant, and --backend names two");
  std::vector<VariantCode> codes;
  std::vector<NamedVariant> variants;

  for (const std::string& text : texts) {
    const Variant variant = variant_from(text, registry);
    variants.push_back({text, variant});
    codes.emplace_back(registry, variant, traits_from(arguments, variant, emit, console),
                       architecture);
  }
  note_idle_macros(variants, registry, console.notes());
  if (const auto note = check_shader_settings(given_settings(arguments).over({}).render, variants))
    console.note(*note);
  return codes;
}

KernelReport noted_report(const VariantCode& source, const GpuCode& code, const Console& console) {
  if (const std::string warnings = warnings_in(code.log); !warnings.empty()) console.note(warnings);
  return report_on(source, code);
}

KernelReport report_with_lines(const VariantCode& source, const GpuCode& code,
                               const Console& console) {
  KernelReport report = noted_report(source, code, console);
  if (report.uses_doubles.value_or(false)) report.double_lines = double_lines_of(source);
  return report;
}

void print_report(const std::vector<VariantCode>& codes, bool as_json, const Console& console) {
  const KernelReport first = report_with_lines(codes.front(), codes.front().cubin(), console);
  if (codes.size() == 1) {
    print(as_json ? kernel_json(first) : kernel_text(first));
    return;
  }
  const KernelReport second = report_with_lines(codes.back(), codes.back().cubin(), console);
  const auto comparison = compare_code(codes.front(), codes.back());
  print((as_json ? comparison_json : comparison_text)(first, second, comparison));
}

void write_code(const VariantCode& source, Emit emit, const std::string& output, bool as_json,
                const Console& console) {
  if (emit == Emit::kSource) {
    const KernelOptions& options = source.variant().options;
    if (options.user.is_given()) throw InputError("--emit source is for the built-in kernel");
    if (as_json) throw InputError("--json reports on compiled code, and not with --emit source");
    write_file(output, kernel_source(options, source.traits(), LineMarks::kWithout));
    return;
  }
  const GpuCode code = emit == Emit::kPtx ? source.ptx() : source.cubin();
  const KernelReport report = (as_json ? report_with_lines : noted_report)(source, code, console);
  write_file(output, emit == Emit::kSass ? disassemble(code.image) : code.image);
  const std::string summary = kernel_summary(report);
  console.note(output == "-" ? summary : fmt::format("wrote {} from {}", output, summary));
  if (as_json) print(kernel_json(report));
}

ExitCode run_kernel(const Arguments& arguments, const Console& console) {
  const auto what = arguments.value("emit");
  const Emit emit = kEmitNames.parse(what.value_or("cubin"));
  const std::string output = arguments.value("output").value_or("-");
  const bool as_json = arguments.is_on("json");
  if (!what && output != "-") throw InputError("-o needs --emit {}", either_of(kEmitNames.words));
  if (what && output == "-" && as_json)
    throw InputError("--json and --emit cannot share standard output; name a file with -o");
  if (what == "cubin" && output == "-" && isatty(STDOUT_FILENO) != 0) {
    throw InputError("a cubin is binary; name a file with -o");
  }
  for (const std::string& operand : arguments.operands()) {
    if (!attempt([&] { is_compiled_kernel(operand); }))
      throw InputError("{0} is code and not a scene; write --kernel {0}", operand);
  }
  require_writable(output);
  require_distinct({&output, 1}, code_files_from(arguments));

  const Registry registry = registry_from(arguments);
  const std::vector<VariantCode> codes = codes_from(arguments, registry, emit, console);
  if (what) {
    write_code(codes.front(), emit, output, as_json, console);
  } else {
    for (const VariantCode& code : codes) rehearse_launch(code, arguments, console);
    print_report(codes, as_json, console);
  }
  return ExitCode::kDone;
}

}  // namespace

Subcommand kernel_command() {
  return {
      "kernel",
      "[SCENE]",
      1,
      "Report on a kernel, or write out its source or code; needs no GPU",
      {{"Flags",
        {{"emit", "source|ptx|cubin|sass", "What to write; without it, only the report"},
         {"backend", "A[,B]", "Whose code (default nvrtc); two are compared by source line"},
         {"arch", "sm_NN", "For which GPU (default sm_90, or what a file is for)"},
         {"output", "FILE", "Where to (default standard output)", 'o'},
         json_flag()}},
       camera_flags(),
       picture_flags(),
       particle_flags(),
       code_flags()},
      {{"kernel --emit source -o kernel.cu", "The whole kernel as one file"},
       {"kernel --kernel mine.cu", "Registers, stack, spills, occupancy and stray doubles"},
       {"kernel --kernel mine.cu --backend=aot,nvrtc", "The lines that they compile differently"},
       {"kernel --backend=aot:math=fast --emit ptx", "What nvcc made of it"},
       {"kernel weekend", "Only the pipeline that renders that scene"},
       {"kernel weekend --backend=nvrtc:specialize --emit ptx", "With that scene compiled in"},
       {"kernel --arch sm_89 --emit cubin -o kernel.cubin", "Machine code from NVRTC"}},
      run_kernel};
}

}  // namespace spherelab
