#include "backends/compile/user_code.h"

#include <fmt/core.h>

#include <algorithm>

#include "backends/compile/kernel_source.h"
#include "kernels/params_layout.h"
#include "support/files/input_file.h"
#include "support/input_error.h"
#include "support/text/names.h"
#include "support/text/numbers.h"

namespace spherelab {
namespace {

namespace fs = std::filesystem;

const std::string& main_file(const UserCode& code) {
  return code.kernel.empty() ? code.shader : code.kernel;
}

/// What follows "#include" on `line`, if that is what it is.
std::optional<std::string_view> included_by(std::string_view line) {
  constexpr std::string_view kDirective = "include";
  line = trim(line);
  if (!line.starts_with('#')) return std::nullopt;
  line = trim(line.substr(1));
  if (!line.starts_with(kDirective)) return std::nullopt;
  return trim(line.substr(kDirective.size()));
}

void add_file(const fs::path& path, const UserCode& code, UserFiles& files) {
  const std::string name = path.lexically_normal();
  if (std::ranges::find(files.paths, name) != files.paths.end()) return;
  files.paths.push_back(name);
  std::string text;
  try {
    text = read_whole_file(path);
  } catch (const InputError&) {
    return;  // It is still watched, and the compiler will say what is wrong.
  }
  files.contents += fmt::format("{}\n{}\n{}", name, text.size(), text);
  for (const std::string_view line : split(text, '\n')) {
    const auto target = included_by(line);
    if (!target) continue;
    if (!target->starts_with('"') && !target->starts_with('<')) {
      files.is_complete = false;
      continue;
    }
    const std::string_view file = target->substr(1, target->find_first_of("\">", 1) - 1);
    std::vector<fs::path> folders{path.parent_path(), fs::path(main_file(code)).parent_path()};
    folders.insert(folders.end(), code.include_folders.begin(), code.include_folders.end());
    for (const fs::path& folder : folders) {
      std::error_code absent;
      // Links in a circle would give ever longer paths to one file.
      if (is_regular_file(folder / file, absent))
        add_file(weakly_canonical(folder / file), code, files);
    }
  }
}

std::string defines_of(const UserCode& code) {
  std::string text;
  for (const std::string& define : code.defines) {
    const std::size_t equals = define.find('=');
    text += fmt::format("#define {} {}\n", define.substr(0, equals),
                        equals == std::string::npos ? "1" : define.substr(equals + 1));
  }
  return text;
}

/// The text of the user's main file, under its own name and with its macros.
std::string users_text(const UserCode& code) {
  std::string name;
  for (const char c : main_file(code))
    name += c == '"' || c == '\\' ? std::string{'\\', c} : std::string{c};
  std::string text = read_whole_file(main_file(code));
  if (text.starts_with("\xEF\xBB\xBF")) text.erase(0, 3);
  return fmt::format("{}#line 1 \"{}\"\n{}\n", defines_of(code), name, text);
}

Unit users_unit(const UserCode& code, std::string text) {
  std::vector<std::string> folders{fs::absolute(main_file(code)).parent_path()};
  folders.insert(folders.end(), code.include_folders.begin(), code.include_folders.end());
  return {std::move(text), true, folders};
}

/// A kernel with other parameters would load, and draw a wrong picture or fault.
std::string entry_point_check() {
  return fmt::format(R"(#line 1 "the check of the entry point"
template <class> constexpr bool spherelab_fits = false;
template <class P> constexpr bool spherelab_fits<void(P)> = sizeof(P) == {0};
static_assert(spherelab_fits<decltype(spherelab_render)>, "it must take one RenderParams, of {0} bytes");
static_assert(spherelab_params_version == {1}, "the parameters are now version {1}; include kernels/entry.h");
)",
                     sizeof(kernel::RenderParams), kernel::kParamsVersion);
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
  if (code.is_given()) add_file(main_file(code), code, files);
  return files;
}

Unit whole_kernel(const KernelOptions& options, const SceneTraits& traits) {
  const UserCode& code = options.user;
  if (!code.is_given()) return {kernel_source(options, traits, LineMarks::kWith)};
  std::string text = options.specialize ? traits.definition() : "";
  if (options.records) text += "#define SPHERELAB_RECORDS\n";
  if (!code.kernel.empty()) return users_unit(code, text + users_text(code) + entry_point_check());
  // The shader comes last, so that its names and macros cannot reach the kernel.
  text += "#define SPHERELAB_SHADED\n";
  text += builds_pipeline(options, traits)
              ? "#include \"kernels/pipelines.cu\"\n" + entry_source(options, traits)
              : "#include \"kernels/render.cu\"\n";
  return users_unit(code, text + users_text(code));
}

Unit linked_module(const KernelOptions& options, const SceneTraits& traits) {
  const std::string header = "#include \"kernels/params.h\"\n#include \"kernels/shader.h\"\n" +
                             entry_source(options, traits);
  if (options.user.is_given()) {
    return users_unit(options.user, header + shader_presence(true) + users_text(options.user));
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
