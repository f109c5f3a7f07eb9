#include "backends/compile/user_code.h"

#include <fmt/core.h>

#include <algorithm>

#include "backends/compile/kernel_source.h"
#include "support/files/input_file.h"
#include "support/input_error.h"
#include "support/text/names.h"
#include "support/text/numbers.h"
#include "backends/launch/launch_file.h"
#include "support/failure.h"

namespace spherelab {
namespace {

namespace fs = std::filesystem;

/// What follows "#include" on `line`, if that is what it is.
std::optional<std::string_view> included_by(std::string_view line) {
  constexpr std::string_view kDirective = "include";
  line = trim(line);
  if (!line.starts_with('#')) return std::nullopt;
  line = trim(line.substr(1));
  if (!line.starts_with(kDirective)) return std::nullopt;
  return trim(line.substr(kDirective.size()));
}

/// Gives its text, unless it was added before or cannot be read.
std::string add_file(const fs::path& path, UserFiles& files) {
  const std::string name = path.lexically_normal();
  if (has_word(files.paths, name)) return "";
  files.paths.push_back(name);
  std::string text;
  try {
    text = read_whole_file(path);
  } catch (const InputError&) {
    return "";  // It is still watched, and the compiler will say what is wrong.
  }
  files.contents += fmt::format("{}\n{}\n{}", name, text.size(), text);
  return text;
}

void add_source(const fs::path& path, const UserCode& code, UserFiles& files) {
  const std::string text = add_file(path, files);
  for (const std::string_view line : split(text, '\n')) {
    const auto target = included_by(line);
    if (!target) continue;
    if (!target->starts_with('"') && !target->starts_with('<')) {
      files.is_complete = false;
      continue;
    }
    const std::string_view file = target->substr(1, target->find_first_of("\">", 1) - 1);
    std::vector<fs::path> folders{path.parent_path(), fs::path(code.main_file()).parent_path()};
    folders.insert(folders.end(), code.include_folders.begin(), code.include_folders.end());
    for (const fs::path& folder : folders) {
      std::error_code absent;
      // Links in a circle would give ever longer paths to one file.
      if (is_regular_file(folder / file, absent))
        add_source(weakly_canonical(folder / file), code, files);
    }
  }
}

void add_launch_file(const UserCode& code, UserFiles& files) {
  add_file(code.launch, files);
  // One with a mistake in it is still watched, and running it will say what is wrong.
  attempt([&] {
    const LaunchFile launch = read_launch_file(code.launch);
    if (!code.is_given() && !launch.source.empty()) add_source(launch.source, code, files);
    for (const auto* all : {&launch.buffers, &launch.constants}) {
      for (const Contents& contents : *all) {
        if (!contents.file.empty()) add_file(contents.file, files);
      }
    }
  });
}

/// The text of the user's main file, under its own name and with its macros.
std::string users_text(const KernelOptions& options) {
  const UserCode& code = options.user;
  std::string name;
  for (const char c : code.main_file())
    name += c == '"' || c == '\\' ? std::string{'\\', c} : std::string{c};
  std::string text = read_whole_file(code.main_file());
  if (text.starts_with("\xEF\xBB\xBF")) text.erase(0, 3);
  return fmt::format("{}#line 1 \"{}\"\n{}\n", macro_definitions(options), name, text);
}

Unit users_unit(const UserCode& code, std::string text) {
  std::vector<std::string> folders{fs::absolute(code.main_file()).parent_path()};
  folders.insert(folders.end(), code.include_folders.begin(), code.include_folders.end());
  return {std::move(text), true, folders};
}

std::string shader_presence(bool is_there) {
  return fmt::format("__device__ bool spherelab_has_shader() {{ return {}; }}\n", is_there);
}

}  // namespace

bool is_compiled_kernel(const fs::path& path) {
  constexpr std::array<std::string_view, 4> kExtensions{".cu", ".ptx", ".cubin", ".fatbin"};
  return blame(path.string(), [&] {
    return index_of_name("kernel extension", lower_case(path.extension().string()), kExtensions) >
           0;
  });
}

UserFiles files_of(const UserCode& code) {
  UserFiles files;
  if (code.is_given()) add_source(code.main_file(), code, files);
  for (const std::string& link : code.links) add_source(link, code, files);
  if (!code.launch.empty()) add_launch_file(code, files);
  return files;
}

Unit whole_kernel(const KernelOptions& options, const SceneTraits& traits) {
  const UserCode& code = options.user;
  if (!code.is_given()) return {kernel_source(options, traits, LineMarks::kWith)};
  std::string text = options.specialize ? traits.definition() : "";
  if (options.records) text += "#define SPHERELAB_RECORDS\n";
  if (!code.kernel.empty()) return users_unit(code, text + users_text(options));
  // The shader comes last, so that its names and macros cannot reach the kernel.
  text += "#define SPHERELAB_SHADED\n";
  text += builds_pipeline(options, traits)
              ? "#include \"kernels/pipelines.cu\"\n" + entry_source(options, traits)
              : "#include \"kernels/render.cu\"\n";
  return users_unit(code, text + users_text(options));
}

Unit linked_module(const KernelOptions& options, const SceneTraits& traits) {
  const std::string header = "#include \"kernels/params.h\"\n#include \"kernels/shader.h\"\n" +
                             entry_source(options, traits);
  if (options.user.is_given()) {
    return users_unit(options.user, header + shader_presence(true) + users_text(options));
  }
  return {header + shader_presence(false) +
              "__device__ Vec3 shade(const SurfacePoint&) { return {}; }\n",
          true};
}

std::string with_advice(std::string log) {
  if (log.find("_Z5shadeRK") == std::string::npos) return log;
  return log + "A shader must define exactly: __device__ Vec3 shade(const SurfacePoint& point)\n";
}

}  // namespace spherelab
