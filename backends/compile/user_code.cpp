#include "backends/compile/user_code.h"

#include <fmt/core.h>

#include <algorithm>

#include "backends/compile/kernel_source.h"
#include "backends/compile/shader_prelude.h"
#include "backends/compile/source_tokens.h"
#include "backends/launch/launch_file.h"
#include "support/failure.h"
#include "support/files/input_file.h"
#include "support/input_error.h"
#include "support/text/names.h"

namespace spherelab {
namespace {

namespace fs = std::filesystem;

/// For each #include, the text from its target on.
std::vector<std::string_view> includes_in(std::string_view source) {
  std::vector<std::string_view> targets;
  const std::vector<SourceToken> tokens = source_tokens(source);
  for (std::size_t i = 2; i < tokens.size(); ++i) {
    if (tokens[i - 2].text == "#" && tokens[i - 1].text == "include")
      targets.emplace_back(tokens[i].text.data(), source.data() + source.size());
  }
  return targets;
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
  for (const std::string_view target : includes_in(text)) {
    if (!target.starts_with('"') && !target.starts_with('<')) {
      files.is_complete = false;
      files.other_includes.emplace_back();
      continue;
    }
    const std::string_view file = target.substr(1, target.find_first_of("\">\n", 1) - 1);
    std::vector<fs::path> folders{path.parent_path(), fs::path(code.main_file()).parent_path()};
    folders.insert(folders.end(), code.include_folders.begin(), code.include_folders.end());
    std::erase_if(folders, [&](const fs::path& folder) {
      std::error_code absent;
      return !is_regular_file(folder / file, absent);
    });
    if (folders.empty()) files.other_includes.emplace_back(file);
    // Links in a circle would give ever longer paths to one file.
    for (const fs::path& folder : folders) add_source(weakly_canonical(folder / file), code, files);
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

/// `before`, and then the text of a user's file, under its own name and with its macros.
Unit users_unit(const std::string& before, const std::string& file, const KernelOptions& options) {
  std::string name;
  for (const char c : file) name += c == '"' || c == '\\' ? std::string{'\\', c} : std::string{c};
  std::string text = read_whole_file(file);
  if (text.starts_with("\xEF\xBB\xBF")) text.erase(0, 3);
  std::vector<std::string> folders = options.user.include_folders;
  folders.insert(folders.begin(), fs::weakly_canonical(fs::absolute(file).parent_path()));
  return {fmt::format("{}{}#line 1 \"{}\"\n{}\n", before, macro_definitions(options), name, text),
          true, folders, file, compiled_files_of(options.user).other_includes};
}

/// What the headers in kernels/ must be told, alike in every unit.
std::string kernel_macros(const KernelOptions& options, const SceneTraits& traits) {
  return (options.specialize ? traits.definition() : "") +
         (options.records ? "#define SPHERELAB_RECORDS\n" : "");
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

bool is_linked_source(const fs::path& path) {
  return lower_case(path.extension().string()) == ".cu";
}

UserFiles files_of(const UserCode& code) {
  UserFiles files;
  if (code.is_given()) add_source(code.main_file(), code, files);
  for (const std::string& link : code.links) {
    if (is_linked_source(link)) {
      add_source(link, code, files);
    } else {
      add_file(link, files);
    }
  }
  if (!code.launch.empty()) add_launch_file(code, files);
  return files;
}

UserFiles compiled_files_of(UserCode code) {
  code.launch.clear();
  return files_of(code);
}

Unit whole_kernel(const KernelOptions& options, const SceneTraits& traits) {
  const UserCode& code = options.user;
  if (!code.is_given()) return {kernel_source(options, traits, LineMarks::kWith)};
  std::string text = kernel_macros(options, traits);
  if (!code.kernel.empty()) return users_unit(text, code.kernel, options);
  // The shader comes last, so that its names and macros cannot reach the kernel.
  text += "#define SPHERELAB_SHADED\n";
  text += builds_pipeline(options, traits)
              ? "#include \"kernels/pipelines.cu\"\n" + entry_source(options, traits)
              : "#include \"kernels/render.cu\"\n";
  return users_unit(text + shader_prelude(code), code.shader, options);
}

Unit linked_source(const std::string& file, const KernelOptions& options,
                   const SceneTraits& traits) {
  return users_unit(kernel_macros(options, traits), file, options);
}

Unit linked_module(const KernelOptions& options, const SceneTraits& traits) {
  const std::string header = "#include \"kernels/params.h\"\n#include \"kernels/shader.h\"\n" +
                             entry_source(options, traits);
  if (options.user.is_given()) {
    return users_unit(header + shader_presence(true) + shader_prelude(options.user),
                      options.user.shader, options);
  }
  return {header + shader_presence(false) +
              "__device__ Vec3 shade(const SurfacePoint&) { return {}; }\n",
          true};
}

}  // namespace spherelab
