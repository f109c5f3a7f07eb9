#include "scenes/load/load.h"

#include "scenes/builtins/builtins.h"
#include "scenes/load/toml.h"
#include "support/files/standard_input.h"
#include "support/input_error.h"
#include "support/text/names.h"

namespace spherelab {

Description describe(const std::vector<std::string>& names) {
  for (const std::string& name : names) {
    const std::filesystem::path path(name);
    std::error_code ignored;
    const bool is_a_word = name != kStandardInput && !path.has_extension() &&
                           !path.has_parent_path() &&
                           name.find_first_of("*%") == std::string::npos && !exists(path, ignored);
    if (names.size() > 1 && (is_a_word || is_scene_file(path))) {
      throw InputError("stray word {}: only data files can be given as a series",
                       in_quotes(is_a_word && name == names[0] ? names[1] : name));
    }
    if (auto scene = names.size() == 1 ? make_builtin(name) : std::nullopt)
      return {std::move(*scene), {}};
    if (is_a_word) throw InputError("{}", unknown_name("scene", name, builtin_names()));
    if (is_scene_file(path)) return read_toml(path, {});
  }
  Description description;
  description.data.emplace_back().names = names;
  return description;
}

bool is_scene_file(const std::filesystem::path& path) {
  return lower_case(path.extension().string()) == ".toml";
}

}  // namespace spherelab
