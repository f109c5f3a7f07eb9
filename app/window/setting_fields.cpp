#include "app/window/setting_fields.h"

#include <fmt/format.h>

#include "scenes/settings/table.h"

namespace spherelab {

void setting_field(const char* name, std::string_view key, const char* example,
                   const Settings& settings, Events& events) {
  const Setting& setting = setting_called(key);
  const auto value = setting.get(settings);
  if (const auto typed = text_field(name, value ? to_text(*value) : "", example))
    events.emplace_back(event::SettingTyped{{std::string(key), *typed}});
  tooltip(fmt::format("--{}: {}", setting.flag_name(), setting.help));
}

void setting_switches(std::initializer_list<NamedSwitch> switches, const Settings& settings,
                      Events& events) {
  for (const NamedSwitch& each : switches) {
    if (&each != switches.begin()) ImGui::SameLine();
    const Setting& setting = setting_called(each.key);
    if (bool is_on = setting.get(settings) == SettingValue(true); checkbox(each.name, is_on))
      events.emplace_back(event::SettingTyped{{std::string(each.key), to_text(is_on)}});
    tooltip(fmt::format("--{}: {}", setting.flag_name(), setting.help));
  }
}

void repeated_setting_fields(const char* name, std::string_view key, const char* example,
                             const std::vector<std::string>& values, Events& events) {
  const Setting& setting = setting_called(key);
  for (std::size_t i = 0; i <= values.size(); ++i) {
    ImGui::PushID(fmt::format("{} {} of {}", key, i, values.size()).c_str());
    const std::string value = i < values.size() ? values[i] : "";
    if (const auto typed = text_field(i == 0 ? name : " ", value, example)) {
      std::vector<std::string> all = values;
      all.emplace_back();
      all[i] = trim(*typed);
      std::erase(all, "");
      events.emplace_back(event::SettingTyped{
          {std::string(key), fmt::to_string(fmt::join(all, std::string(1, setting.separator)))}});
    }
    tooltip(fmt::format("{}--{}: {}", value.empty() ? "" : value + "\n\n", setting.flag_name(),
                        setting.help));
    ImGui::PopID();
  }
}

}  // namespace spherelab
