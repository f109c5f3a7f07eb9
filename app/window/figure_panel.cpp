#include <cfloat>

#include "app/window/setting_fields.h"
#include "scenes/settings/camera_keys.h"

namespace spherelab {
namespace {

void key_fields(const ViewerState& state, Events& events) {
  std::vector<std::string> texts;
  texts.reserve(state.keys.size());
  for (const CameraKey& key : state.keys) texts.push_back(text_of(std::vector{key}));
  repeated_setting_fields("Keys", "key", "frame=9 view=x zoom=2", texts, events);
  field_name(" ");
  if (ImGui::Button("Key this view", {-FLT_MIN, 0})) events.emplace_back(event::CameraKeyed{});
  tooltip("With two or more keys, the camera moves as the frames play");
}

}  // namespace

void figure_section(const ViewerState& state, Events& events) {
  if (!folding_heading("Figure", state.scene->frames > 0)) return;
  const Settings& settings = state.settings;
  setting_switches({{"Outline", "outline"}, {"Depth cue", "depth_cue"}, {"Floor", "floor"}},
                   settings, events);
  if (settings.render.depth_cue)
    setting_field("Cue depth", "depth_cue_distance", "to suit the scene", settings, events);
  if (settings.render.floor)
    setting_field("Floor at", "floor_at", "beneath the scene", settings, events);
  setting_switches({{"Axes", "axes"}, {"Scale bar", "scale_bar"}}, settings, events);
  if (settings.annotations.scale_bar)
    setting_field("Its unit", "scale_unit", "mm", settings, events);
  setting_field("Label", "label", "t = {time:.1f} ps", settings, events);
  if (!settings.annotations.label.empty())
    setting_field("Timestep", "timestep", "the time of one step", settings, events);
  if (state.scene->frames > 0)
    setting_field("Legend title", "legend_title", "the column's name", settings, events);
  if (state.scene->frames > 1) key_fields(state, events);
}

}  // namespace spherelab
