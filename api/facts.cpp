#include "api/boundary.h"
#include "api/scene_state.h"
#include "scenes/settings/color_text.h"
#include "scenes/settings/overrides.h"
#include "support/build_config.h"

namespace spherelab {

std::vector<SettingInfo> known_settings() {
  std::vector<SettingInfo> known{{kSizeFlag.name, "render", kSizeFlag.placeholder, kSizeFlag.help}};
  for (const Setting& setting : all_settings()) {
    known.push_back({std::string(setting.key), std::string(setting.table), setting.placeholder,
                     std::string(setting.help)});
  }
  return known;
}

std::vector<std::string> available_backends(int gpu) {
  return at_boundary([&] {
    const Registry registry = registry_on(gpu);
    std::vector<std::string> names;
    for (const std::string_view name : registry.names()) {
      if (!registry.obstacle(name)) names.emplace_back(name);
    }
    return names;
  });
}

std::array<float, 3> linear_rgb(const std::string& color) {
  return at_boundary([&] {
    const Vec3 linear = narrow(as_color("a colour", color));
    return std::array{linear.x, linear.y, linear.z};
  });
}

std::string library_version() { return std::string(build::kVersion); }

}  // namespace spherelab
