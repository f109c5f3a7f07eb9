#include <algorithm>
#include <cmath>

#include "app/window/panels.h"

namespace spherelab {
namespace {

void replay_panel(const ViewerState& state, Events& events) {
  bool stays = true;
  // In the corner, where it neither hides the pixel nor runs off a small window.
  ImGui::SetNextWindowPos({0, ImGui::GetIO().DisplaySize.y}, ImGuiCond_Appearing, {0, 1});
  ImGui::Begin("Where the paths part", &stays,
               ImGuiWindowFlags_AlwaysAutoResize | ImGuiWindowFlags_NoCollapse);
  text(std::string_view(state.replay).substr(0, state.replay.size() - 1), kTextColor, mono_font());
  ImGui::End();
  if (!stays) events.emplace_back(event::ReplayClosed{});
}

/// A picture whose size is built into its kernel keeps its shape.
Area letterboxed(const Area& room, const ViewerState& state) {
  const auto fixed = state.variants.fixed_size();
  if (!fixed) return room;
  const ImVec2 shape(static_cast<float>(fixed->first), static_cast<float>(fixed->second));
  const float scale = std::min(room.size.x / shape.x, room.size.y / shape.y);
  const ImVec2 size(std::round(shape.x * scale), std::round(shape.y * scale));
  return {room.corner + ImVec2(std::floor((room.size.x - size.x) / 2),
                               std::floor((room.size.y - size.y) / 2)),
          size};
}

void bottom_panels(const ViewerState& state, const Area& area, Events& events) {
  if (!state.shows_timings()) return folded_variants_panel(state, area, events);
  // In a narrow window the table's names matter more than the plot.
  const float width = area.size.x;
  const bool has_plot = width >= em(66);
  const float table =
      has_plot ? std::round(std::max(std::min(width - em(15), em(56)), width / 2)) : width;
  variants_panel(state, {area.corner, {table, area.size.y}}, events);
  if (has_plot) plot_panel(state, {area.corner + ImVec2(table, 0), {width - table, area.size.y}});
}

}  // namespace

Events draw_interface(const ViewerState& state, ImTextureID picture) {
  Events events;
  const ImVec2 whole = ImGui::GetIO().DisplaySize;
  Area top{{0, 0}, whole};
  Area room = top;
  if (state.shows_panels) {
    // The height is fixed, so that adding a third variant does not resize the picture.
    const float line = ImGui::GetFrameHeight() + 2 * ImGui::GetStyle().WindowPadding.y;
    top.size.y = std::round(whole.y - std::min(state.shows_timings() ? em(14) : line, whole.y / 2));
    room.size = {std::round(whole.x - std::min(em(23), whole.x / 2)), top.size.y};
    bottom_panels(state, {{0, top.size.y}, {whole.x, whole.y - top.size.y}}, events);
    if (state.scene && state.scene->frames > 1) room.size.y -= line;
  }
  // The code pane only covers the picture, which keeps its size and its samples.
  if (const ImVec2 density = ImGui::GetIO().DisplayFramebufferScale;
      room.size.x >= 1 && room.size.y >= 1) {
    events.emplace_back(event::Resized{static_cast<std::uint32_t>(room.size.x * density.x),
                                       static_cast<std::uint32_t>(room.size.y * density.y)});
  }
  if (state.shows_code) {
    code_panel(state, top, events);
  } else {
    if (state.shows_panels)
      side_panel(state, {{room.size.x, 0}, {whole.x - room.size.x, top.size.y}}, events);
    if (room.size.y < top.size.y)
      timeline_panel(state, {{0, room.size.y}, {room.size.x, top.size.y - room.size.y}}, events);
    picture_panel(state, letterboxed(room, state), picture, events);
  }
  if (!state.replay.empty()) replay_panel(state, events);
  if (state.shows_help) help_panel(events);
  if (state.picker) file_picker_panel(*state.picker, events);
  return events;
}

}  // namespace spherelab
