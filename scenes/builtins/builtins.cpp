#include "scenes/builtins/builtins.h"

#include <array>

#include "scenes/input_error.h"
#include "scenes/text/numbers.h"

namespace spherelab {

std::span<const std::string_view> builtin_names() {
  static constexpr std::array<std::string_view, 5> kNames{"classic", "cornell", "weekend",
                                                          "cloud:SIDE", "flake:LEVEL"};
  return kNames;
}

std::optional<Scene> make_builtin(std::string_view name) {
  if (name == "classic") return classic_scene();
  if (name == "cornell") return cornell_scene();
  if (name == "weekend") return weekend_scene();

  const std::string_view family = name.substr(0, name.find(':'));
  if (family != "cloud" && family != "flake") return std::nullopt;
  if (family == name) throw InputError("{0} needs a size, as in {0}:5", family);
  const std::string_view size = name.substr(family.size() + 1);
  return blame(family, [&] {
    return family == "cloud" ? cloud_scene(parse_whole("SIDE", size, 1, 1000))
                             : flake_scene(parse_whole("LEVEL", size, 0, 9));
  });
}

}  // namespace spherelab
