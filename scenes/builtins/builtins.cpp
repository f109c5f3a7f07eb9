#include "scenes/builtins/builtins.h"

#include <array>
#include <filesystem>

#include "support/input_error.h"
#include "support/text/numbers.h"

namespace spherelab {

namespace {

/// Scenes that come in sizes.
struct Family {
  std::string_view usage;
  std::uint32_t least, most;
  Scene (*make)(std::uint32_t);
};

inline constexpr std::array kFamilies{Family{"cloud:SIDE", 1, 1000, cloud_scene},
                                      Family{"flake:LEVEL", 0, 9, flake_scene},
                                      Family{"packing:SIDE", 1, 1000, packing_scene},
                                      Family{"overlap:SIDE", 1, 1000, overlap_scene},
                                      Family{"radii:SIDE", 1, 1000, radii_scene},
                                      Family{"outlier:SIDE", 1, 1000, outlier_scene},
                                      Family{"dew:SIDE", 1, 1000, dew_scene},
                                      Family{"impact:SIDE", 1, 1000, impact_scene},
                                      Family{"membrane:SIDE", 1, 1000, membrane_scene},
                                      Family{"coils:SIDE", 1, 1000, coils_scene},
                                      Family{"stars:SIDE", 1, 1000, stars_scene},
                                      Family{"riverbed:SIDE", 1, 1000, riverbed_scene}};

}  // namespace

std::vector<std::string_view> builtin_names() {
  std::vector<std::string_view> names{"classic", "cornell", "weekend"};
  for (const Family& family : kFamilies) names.push_back(family.usage);
  return names;
}

std::optional<Scene> make_builtin(std::string_view name) {
  if (name == "classic") return classic_scene();
  if (name == "cornell") return cornell_scene();
  if (name == "weekend") return weekend_scene();

  const std::string_view stem = name.substr(0, name.find(':'));
  for (const Family& family : kFamilies) {
    const std::vector<std::string_view> usage = split(family.usage, ':');
    if (usage[0] != stem) continue;
    // A data file may well be called "stars", or "cloud:3.csv".
    std::error_code absent;
    const bool is_a_file = std::filesystem::is_regular_file(name, absent);
    if (stem == name) {
      if (is_a_file) break;
      throw InputError("{0} needs a size, as in {0}:5", stem);
    }
    const std::string_view size = name.substr(stem.size() + 1);
    if (!to_number(size) && (is_a_file || size.find_first_of("./*%") != std::string_view::npos))
      break;
    return blame(
        stem, [&] { return family.make(parse_whole(usage[1], size, family.least, family.most)); });
  }
  return std::nullopt;
}

}  // namespace spherelab
