#include "scenes/load.h"

#include "scenes/builtins/builtins.h"
#include "scenes/files/input_file.h"
#include "scenes/formats/csv.h"
#include "scenes/formats/toml.h"
#include "scenes/input_error.h"
#include "scenes/text/names.h"

namespace spherelab {

Scene load_scene(std::string_view name) {
  if (auto scene = make_builtin(name)) return std::move(*scene);
  const std::filesystem::path path(name);
  std::error_code ignored;
  if (!path.has_extension() && !path.has_parent_path() && !exists(path, ignored)) {
    throw InputError("{}", unknown_name("scene", name, builtin_names()));
  }
  return read_scene_file(path);
}

Scene read_scene_file(const std::filesystem::path& path,
                      const std::vector<std::filesystem::path>& includers) {
  const std::string extension = lower_case(path.extension().string());
  if (extension == ".toml" || extension == ".csv" || extension == ".tsv") {
    Scene scene = extension == ".toml" ? read_toml(path, includers) : read_csv(path);
    scene.files.push_back(path);
    return scene;
  }
  InputFile(path).read(1);  // A missing file or a folder is the better thing to report.
  throw InputError("{}: unknown kind of file (expected .toml, .csv or .tsv)", path.string());
}

}  // namespace spherelab
