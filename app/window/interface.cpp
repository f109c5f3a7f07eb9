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

}  // namespace

Events draw_interface(const ViewerState& state, ImTextureID picture) {
  Events events;
  const ImVec2 whole = ImGui::GetIO().DisplaySize;
  Area room{{0, 0}, whole};
  if (state.shows_panels) {
    // The height is fixed, so that adding a variant does not resize the picture.
    room.size = {std::round(whole.x - std::min(em(23), whole.x / 2)),
                 std::round(whole.y - std::min(em(14), whole.y / 2))};
    const float below = whole.y - room.size.y;
    // In a narrow window the table's names matter more than the plot.
    const bool has_plot = whole.x >= em(66);
    const float table =
        has_plot ? std::round(std::max(std::min(whole.x - em(15), em(56)), whole.x / 2)) : whole.x;
    side_panel(state, {{room.size.x, 0}, {whole.x - room.size.x, room.size.y}}, events);
    variants_panel(state, {{0, room.size.y}, {table, below}}, events);
    if (has_plot) plot_panel(state, {{table, room.size.y}, {whole.x - table, below}});
    if (state.scene && state.scene->frames > 1) {
      const float height = ImGui::GetFrameHeight() + 2 * ImGui::GetStyle().WindowPadding.y;
      room.size.y -= height;
      timeline_panel(state, {{0, room.size.y}, {room.size.x, height}}, events);
    }
  }
  picture_panel(state, room, picture, events);
  if (!state.replay.empty()) replay_panel(state, events);
  if (state.shows_help) help_panel(events);
  return events;
}

}  // namespace spherelab
