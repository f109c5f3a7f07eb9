#include <fmt/core.h>

#include <algorithm>
#include <cfloat>

#include "app/window/setting_fields.h"
#include "scenes/settings/rule_text.h"
#include "scenes/settings/table.h"

namespace spherelab {
namespace {

constexpr std::array<Vec3d, 3> kAxes{{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};

bool drag(const char* id, double* values, int count, double speed) {
  return ImGui::DragScalarN(id, ImGuiDataType_Double, values, count, static_cast<float>(speed),
                            nullptr, nullptr, "%.4g", ImGuiSliderFlags_NoRoundToFormat);
}

void color_fields(const FrameStatus& frame, Style& style) {
  std::vector<std::string_view> sources{"(as in the file)"};
  sources.insert(sources.end(), frame.color_sources.begin(), frame.color_sources.end());
  if (const auto chosen =
          menu("Color by", sources, style.color_by.empty() ? sources[0] : style.color_by)) {
    style.color_by = *chosen == 0 ? "" : sources[*chosen];
    style.color_range = std::nullopt;
  }
  if (!frame.range) return;
  if (const auto chosen = menu("Color map", kColorMapNames.words, kColorMapNames.of(style.map()))) {
    style.color_map = static_cast<ColorMap>(*chosen);
  }
  const Range range = style.color_range.value_or(*frame.range);
  std::array ends{range.low, range.high};
  field_name("Range");
  if (drag("##range", ends.data(), 2, std::abs(range.high - range.low) / 200) &&
      ends[0] != ends[1]) {
    style.color_range = {ends[0], ends[1]};
  }
}

void shown_field(const FrameStatus& frame, Style& style) {
  if (frame.types.empty()) return;
  field_name("Show");
  if (!ImGui::BeginCombo("##show", style.hidden.empty() ? "all" : "some")) return;
  for (const std::string& type : frame.types) {
    bool is_shown = std::ranges::find(style.hidden, type) == style.hidden.end();
    if (!checkbox(type, is_shown)) continue;
    std::erase(style.hidden, type);
    if (!is_shown) style.hidden.push_back(type);
  }
  ImGui::EndCombo();
}

void slice_fields(const FrameStatus& frame, const Camera& camera, Style& style) {
  constexpr std::array<std::string_view, 4> kChoices{"off", "x", "y", "z"};
  std::size_t chosen = style.slice ? kChoices.size() : 0;
  for (std::size_t i = 0; i < kAxes.size(); ++i) {
    if (style.slice && length(cross(*style.slice, kAxes[i])) == 0) chosen = i + 1;
  }
  const Vec3d to_eye = camera.eye.value() - camera.target.value();
  field_name("Slice");
  if (const auto pressed = choice("slice", kChoices, chosen)) {
    style.slice = std::nullopt;
    style.slice_at = std::nullopt;
    // The side that is cut away is the viewer's.
    if (*pressed > 0)
      style.slice = kAxes[*pressed - 1] * (dot(kAxes[*pressed - 1], to_eye) < 0 ? -1 : 1);
  }
  if (!style.slice) return;
  double at = style.slice_at.value_or(frame.slice_middle);
  field_name("At");
  if (drag("##at", &at, 1, length(to_eye) / 800)) style.slice_at = at;
}

void rule_fields(const Style& style, Events& events) {
  std::vector<std::string> texts;
  texts.reserve(style.rules.size());
  for (const StyleRule& rule : style.rules) texts.push_back(text_of_rules({rule}));
  repeated_setting_fields("Styles", "style", "water: opacity=0.1", texts, events);
}

void cell_section(const Settings& settings, Events& events) {
  if (!folding_heading("Cell and copies", false)) return;
  setting_switches({{"Edges", "cell"}, {"Wrap", "wrap"}, {"Whole molecules", "whole"}}, settings,
                   events);
  setting_field("Center", "center", "protein", settings, events);
  setting_field("Replicate", "replicate", "2,2,2", settings, events);
  setting_field("Assembly", "assembly", "1", settings, events);
}

void reading_section(const Settings& settings, Events& events) {
  if (!folding_heading("Reading", false)) return;
  setting_field("Topology", "topology", "a gro, PDB or PSF file", settings, events);
  setting_field("Format", "format", "from the file", settings, events);
  setting_field("Labels", "labels", "types or elements", settings, events);
  setting_field("Columns", "columns", "x,y,z,radius", settings, events);
  setting_field("Unit", "unit", "angstrom, bohr or nm", settings, events);
  setting_field("Decimal", "decimal", "point or comma", settings, events);
}

}  // namespace

void particle_section(const ViewerState& state, Events& events) {
  heading("Particles");
  Settings settings = state.settings;
  Style& style = settings.data.style;
  setting_field("Select", "select", "chain == A and not water", settings, events);
  rule_fields(style, events);
  color_fields(state.frame, style);
  setting_field("Or by", "color_by", "length(fx, fy, fz)", settings, events);
  setting_field("Colors", "colors", "Cu=orange", settings, events);
  shown_field(state.frame, style);
  setting_field("Types", "types", "1=Cu,2=Zr", settings, events);
  setting_field("Radius", "radius", "1.2, or Cu=1.28", settings, events);
  double scale = style.radius_scale.value_or(1);
  slider("Scale", scale, 0.1, 4, "\u00d7 %.2f", true);
  if (scale != style.radius_scale.value_or(1)) style.radius_scale = scale;
  slice_fields(state.frame, settings.camera, style);
  field_name(" ");
  setting_switches({{"Bonds", "bonds"}}, settings, events);
  ImGui::SameLine();
  if (bool has_bar = style.color_bar.value_or(!style.color_by.empty()); checkbox("Legend", has_bar))
    style.color_bar = has_bar;
  if (style != state.settings.data.style) events.emplace_back(event::SettingsChanged{settings});
  cell_section(state.settings, events);
  reading_section(state.settings, events);
}

void timeline_panel(const ViewerState& state, const Area& area, Events& events) {
  begin_panel("timeline", area, ImGuiWindowFlags_NoScrollbar);
  if (ImGui::Button(state.is_playing ? "Pause###play" : "Play###play", {em(4), 0}))
    events.emplace_back(event::PlayToggled{});
  tooltip("Space; the arrow keys step");
  ImGui::SameLine();
  ImGui::SetNextItemWidth(-FLT_MIN);
  auto frame = static_cast<int>(state.settings.data.frame);
  const auto last = static_cast<int>(state.scene->frames - 1);
  if (ImGui::SliderInt("##frame", &frame, 0, last, fmt::format("frame %d of 0 to {}", last).c_str(),
                       ImGuiSliderFlags_AlwaysClamp)) {
    events.emplace_back(event::FrameChosen{frame});
  }
  ImGui::End();
}

}  // namespace spherelab
