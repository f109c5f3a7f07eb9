#include "app/viewer/preferences.h"

#include <algorithm>

#include "support/files/json_file.h"
#include "support/files/output_file.h"
#include "support/files/user_folder.h"
#include "support/report/json.h"

namespace spherelab {

std::optional<std::filesystem::path> preferences_path() {
  const auto folder = user_folder("XDG_CONFIG_HOME", ".config");
  return folder ? std::optional(*folder / "spherelab/viewer.json") : std::nullopt;
}

Preferences read_preferences(const std::filesystem::path& path) {
  Preferences read;
  const auto damage = attempt([&] {
    const nlohmann::json json = read_json(path);
    read.width = std::clamp(json.value("width", read.width), 320U, 16384U);
    read.height = std::clamp(json.value("height", read.height), 240U, 16384U);
    read.look.mode = kViewModeNames.parse(json.value("overlay", "off"));
    read.look.gain = std::clamp(json.value("gain", 1.0f), 1.0f, 1e6f);
    read.resolution = std::clamp(json.value("resolution", 1.0f), 0.05f, 1.0f);
  });
  return damage ? Preferences{} : read;
}

void write_preferences(const std::filesystem::path& path, const Preferences& preferences) {
  std::error_code shows_when_writing;
  create_directories(path.parent_path(), shows_when_writing);
  write_file(path, to_text({{"width", preferences.width},
                            {"height", preferences.height},
                            {"overlay", kViewModeNames.of(preferences.look.mode)},
                            {"gain", preferences.look.gain},
                            {"resolution", preferences.resolution}}));
}

}  // namespace spherelab
