#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cfloat>

#include "app/window/panels.h"
#include "support/text/numbers.h"

namespace spherelab {
namespace {

/// With no more digits than the shader's float has, since it goes into copied commands.
double tidy(float value, const ShaderParameter& declared) {
  return std::clamp(to_number(fmt::format("{}", value)).value_or(0), declared.least, declared.most);
}

/// Returns the new value, if it was changed.
std::optional<ParameterValue> parameter_field(const ShaderParameter& declared,
                                              const ParameterValue& value) {
  const Vec3 given = narrow(as_vector(value));
  std::array parts{given.x, given.y, given.z};
  const auto least = static_cast<float>(declared.least);
  const auto most = static_cast<float>(declared.most);
  field_name(declared.name.c_str());
  if (std::holds_alternative<double>(declared.usual)) {
    if (!ImGui::SliderFloat("##number", parts.data(), least, most, "%.4g",
                            ImGuiSliderFlags_NoRoundToFormat))
      return std::nullopt;
    return tidy(parts[0], declared);
  }
  const bool is_color = least == 0 && most == 1;
  if (!(is_color ? ImGui::ColorEdit3("##color", parts.data(), ImGuiColorEditFlags_Float)
                 : ImGui::SliderFloat3("##vector", parts.data(), least, most, "%.3g",
                                       ImGuiSliderFlags_NoRoundToFormat)))
    return std::nullopt;
  return Vec3d{tidy(parts[0], declared), tidy(parts[1], declared), tidy(parts[2], declared)};
}

void time_field(const ViewerState& state, double& time, Events& events) {
  constexpr std::array kSeconds{0.0, 30.0};
  field_name("Time");
  ImGui::SetNextItemWidth(-em(4.4f));
  ImGui::SliderScalar("##time", ImGuiDataType_Double, &time, kSeconds.data(), &kSeconds[1],
                      "%.2f s");
  ImGui::SameLine();
  if (ImGui::Button(state.is_clock_running ? "Pause###clock" : "Play###clock", {-FLT_MIN, 0}))
    events.emplace_back(event::ClockToggled{});
}

}  // namespace

void shader_section(const ViewerState& state, Events& events) {
  const bool has_shader = state.variants.any_shader();
  heading(has_shader ? "Shader" : "Kernel");
  Settings settings = state.settings;
  RenderSettings& render = settings.render;
  if (!render.parameters.empty()) {
    ImGui::SameLine(ImGui::GetWindowWidth() - em(6.2f));
    if (ImGui::SmallButton("Defaults")) render.parameters.clear();
  }
  for (const ShaderParameter& declared : state.variants.parameters()) {
    const auto given = render.parameters.find(declared.name);
    ImGui::PushID(declared.name.c_str());
    if (const auto value = parameter_field(
            declared, given != render.parameters.end() ? given->second : declared.usual))
      render.parameters[declared.name] = *value;
    ImGui::PopID();
  }
  time_field(state, render.time, events);
  if (render != state.settings.render) events.emplace_back(event::SettingsChanged{settings});

  if (!has_shader) return;
  bool browses = false;
  if (const auto typed = file_field("Texture", render.texture, "a picture", browses))
    events.emplace_back(event::SettingTyped{{"texture", *typed}});
  if (browses) events.emplace_back(event::PickerOpened{FileKind::kTexture});
}

}  // namespace spherelab
