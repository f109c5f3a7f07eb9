#include "app/cli/shared_flags.h"

#include <unistd.h>

#include <algorithm>
#include <utility>

#include "backends/compile/code_cache.h"
#include "backends/compile/user_code.h"
#include "backends/launch/launch_file.h"
#include "support/files/file_series.h"
#include "support/files/output_file.h"
#include "support/image/image_file.h"
#include "support/input_error.h"
#include "support/limits.h"
#include "support/text/numbers.h"

namespace spherelab {
namespace {

std::vector<Flag> flags_of_table(std::string_view table) {
  std::vector<Flag> flags;
  for (const Setting& setting : all_settings()) {
    if (setting.table != table) continue;
    flags.push_back({setting.flag_name(), setting.placeholder, std::string(setting.help)});
  }
  return flags;
}

bool is_finish_flag(const Flag& flag) { return flag.name == "denoise" || flag.name == "layers"; }

}  // namespace

Overrides given_settings(const Arguments& arguments, std::vector<TypedFlag> defaults) {
  if (const auto launch = arguments.value("launch")) {
    if (const auto size = read_launch_file(*launch).size)
      defaults.push_back({"size", fmt::format("{}x{}", size->first, size->second)});
  }
  for (const FlagGroup& group :
       {camera_flags(), picture_flags(), finish_flags(), particle_flags()}) {
    for (const Flag& flag : group.flags) {
      for (const std::string& text : arguments.values(flag.name))
        defaults.push_back({flag.name, text});
    }
  }
  return parse_flags(defaults);
}

FlagGroup camera_flags() { return {"Camera (these override the scene)", flags_of_table("camera")}; }

FlagGroup picture_flags() {
  std::vector<Flag> flags = flags_of_table("render");
  std::erase_if(flags, is_finish_flag);
  flags.insert(flags.begin(), {kSizeFlag.name, kSizeFlag.placeholder, kSizeFlag.help});
  return {"Picture (these override the scene)", flags};
}

FlagGroup finish_flags() {
  std::vector<Flag> flags = flags_of_table("render");
  std::erase_if(flags, std::not_fn(is_finish_flag));
  return {"After rendering (these override the scene)", flags};
}

void refuse_finish_flags(std::span<const Flag> flags, std::span<const std::string> words) {
  if (std::ranges::any_of(flags, is_finish_flag)) return;
  const std::span before_operands(words.begin(), std::ranges::find(words, "--"));
  for (const Flag& flag : finish_flags().flags) {
    const auto names_it = [&](const std::string& word) {
      return word.substr(0, word.find('=')) == "--" + flag.name;
    };
    if (std::ranges::any_of(before_operands, names_it)) {
      throw InputError(
          "--{} is only for render and view, which finish their pictures; diff can compare the "
          "files that they write",
          flag.name);
    }
  }
}

FlagGroup particle_flags() { return {"Particles (for data files)", flags_of_table("particles")}; }

std::vector<std::string> scene_names_from(const Arguments& arguments) {
  return arguments.operands().empty() ? std::vector<std::string>{"classic"}
                                      : without_pictures(arguments.operands());
}

Scene scene_from(const std::string& name, const Arguments& arguments, const Console& console,
                 std::vector<TypedFlag> defaults) {
  Scene scene = Sequence({name}, given_settings(arguments, std::move(defaults))).still();
  require_distinct(arguments.values("output"), scene.files);
  for (const std::string& note : scene.notes) console.note(note);
  if (std::exchange(scene.settings.finish, {}) != FinishSettings{})
    console.note("leaving out the scene's denoise and layers, which are only for render and view");
  if (std::exchange(scene.settings.annotations, {}) != Annotations{})
    console.note("leaving out the annotations, which are only for render and view");
  return scene;
}

FlagGroup machine_flags() {
  return {"Machine",
          {{"device", "N", "Which GPU, in CUDA's order (default 0)"},
           threads_flag(),
           {"plugin", "FILE.so", "Add a backend; may be repeated. It is trusted code"},
           {"timeout", "SECONDS", "Give up on a GPU launch that runs longer"}}};
}

FlagGroup code_flags() {
  return {"Your own code (it is trusted)",
          {{"kernel", "FILE",
            "In place of the built-in kernel: .cu, or for ptx also .ptx, .cubin or .fatbin"},
           {"shader", "FILE", "In place of the surface shading, on nvrtc or lto"},
           {"launch", "FILE.toml", "How to run a kernel that has its own signature"},
           {"link", "FILE", "More device code, on lto or aot: .cu, LTO-IR or PTX; may be repeated"},
           {"define", "NAME[=VALUE]", "A macro for those files; may be repeated", 'D'},
           {"include", "FOLDER", "Where their includes are; may be repeated", 'I'},
           {"lineinfo", "", "Compile with source lines, for Nsight and compute-sanitizer"},
           {"stack-size", "BYTES", "For each thread of a recursive kernel (default 8192)"}}};
}

std::vector<std::string> given_machine_flags(const Arguments& arguments) {
  std::vector<std::string> words;
  for (const FlagGroup& group : {machine_flags(), code_flags()}) {
    for (const Flag& flag : group.flags) {
      std::vector<std::string> values = arguments.values(flag.name);
      if (!flag.is_repeatable() && !values.empty()) values = {values.back()};
      for (const std::string& value : values)
        words.push_back(fmt::format("--{}={}", flag.name, value));
    }
  }
  return words;
}

MachineOptions machine_from(const Arguments& arguments) {
  MachineOptions machine;
  machine.gpu.ordinal =
      static_cast<int>(parse_whole("--device", arguments.value("device").value_or("0"), 0, 9999));
  if (const auto seconds = arguments.value("timeout")) {
    machine.gpu.timeout =
        checked_range("--timeout", parse_number("--timeout", *seconds), 0.001, 1e9);
  }
  if (const auto bytes = arguments.value("stack-size"))
    machine.gpu.stack_bytes = parse_whole("--stack-size", *bytes, 256, 500'000);
  machine.cache_folder = default_cache_folder();
  machine.plugins = plugins_in_environment();
  for (const std::string& path : arguments.values("plugin")) machine.plugins.emplace_back(path);
  machine.user = {arguments.value("kernel").value_or(""),
                  arguments.value("shader").value_or(""),
                  arguments.values("define"),
                  arguments.values("include"),
                  arguments.value("launch").value_or(""),
                  arguments.values("link")};
  machine.lineinfo = arguments.is_on("lineinfo");
  return machine;
}

std::vector<std::string> variant_texts(const Arguments& arguments) {
  std::vector<std::string> texts;
  for (const std::string& list : arguments.values("backend")) {
    for (const std::string_view text : split_unescaped(list, ',')) texts.emplace_back(trim(text));
  }
  return texts;
}

std::vector<std::string> code_files_from(const Arguments& arguments) {
  const MachineOptions machine = machine_from(arguments);
  std::vector<UserCode> codes{machine.user};
  for (const std::string& text : variant_texts(arguments)) {
    codes.push_back(parse_variant(text).options.user);
    codes.back().include_folders = machine.user.include_folders;
  }
  std::vector<std::string> files(machine.plugins.begin(), machine.plugins.end());
  for (const UserCode& code : codes) {
    for (std::string& path : files_of(code).paths) files.push_back(std::move(path));
  }
  return files;
}

Flag threads_flag() {
  return {"threads", "N", "At most this many CPU threads (default: all cores)"};
}
Flag json_flag() { return {"json", "", "Print the result as one JSON object"}; }

void check_image_output(const std::string& output, const Arguments& arguments) {
  if (output == "-" && arguments.is_on("json")) {
    throw InputError("--json and -o - cannot share standard output");
  }
  if (output == "-" && isatty(STDOUT_FILENO) != 0) {
    throw InputError("-o - would write a PNG to the terminal; redirect it or name a file");
  }
  format_of(output);
  require_writable(output);
}

}  // namespace spherelab
