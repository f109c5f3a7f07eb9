#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "app/viewer/camera.h"
#include "app/window/panels.h"
#include "support/report/table.h"

namespace spherelab {
namespace {

/// Between the screen and the magnified picture.
struct Viewport {
  Area area;
  Magnifier magnifier;
  PictureStatus picture;

  /// A point given in shares of the picture.
  ImVec2 on_screen(double x, double y) const {
    return area.at(static_cast<float>((x - magnifier.left) * magnifier.zoom),
                   static_cast<float>((y - magnifier.top) * magnifier.zoom));
  }
  ImVec2 corner_of(double column, double row) const {
    return on_screen(column / picture.width, row / picture.height);
  }
  double share_across(float screen_x) const {
    return magnifier.left + (screen_x - area.corner.x) / area.size.x / magnifier.zoom;
  }

  PixelPosition pixel_at(ImVec2 point) const {
    const double down = magnifier.top + (point.y - area.corner.y) / area.size.y / magnifier.zoom;
    // The nudge keeps rounding from naming the pixel before the one whose corner this is.
    const auto index = [](double share, std::uint32_t count) {
      return static_cast<std::uint32_t>(std::clamp(share * count + 1e-3, 0.0, count - 1.0));
    };
    return {index(share_across(point.x), picture.width), index(down, picture.height)};
  }
};

void draw_checkers(const Area& area) {
  const float side = em(1.5f);
  for (int row = 0; static_cast<float>(row) * side < area.size.y; ++row) {
    for (int column = row % 2; static_cast<float>(column) * side < area.size.x; column += 2) {
      const ImVec2 corner =
          area.corner + ImVec2(static_cast<float>(column) * side, static_cast<float>(row) * side);
      ImGui::GetWindowDrawList()->AddRectFilled(corner, corner + ImVec2(side, side), kLineColor);
    }
  }
}

/// A ring around the pixel, or its outline once it is large.
void mark_pixel(const Viewport& view, PixelPosition pixel, ImU32 color) {
  const ImVec2 corner = view.corner_of(pixel.x, pixel.y);
  const ImVec2 end = view.corner_of(pixel.x + 1, pixel.y + 1);
  ImDrawList& list = *ImGui::GetWindowDrawList();
  for (const auto& [ink, width] : {std::pair(kPlateColor, em(0.3f)), std::pair(color, em(0.12f))}) {
    if (end.x - corner.x > em(0.6f)) {
      list.AddRect(corner, end, ink, 0, 0, width);
    } else {
      list.AddCircle({(corner.x + end.x) / 2, (corner.y + end.y) / 2}, em(0.7f), ink, 0, width);
    }
  }
}

void mark_sphere(const Viewport& view, const Sphere& sphere, const Settings& settings) {
  std::vector<ImVec2> points;
  for (const kernel::Vec2 point : outline_of(sphere, settings))
    points.push_back(view.on_screen(point.x, point.y));
  ImGui::GetWindowDrawList()->AddPolyline(points.data(), static_cast<int>(points.size()),
                                          kWarnColor, ImDrawFlags_Closed, em(0.15f));
}

void probe_tooltip(const Probe& probe, const VariantRow& reference, const VariantRow& shown) {
  const auto values = [](const Rgba& p) {
    return fmt::format("{:<14.9g} {:<14.9g} {:<14.9g}", p.red, p.green, p.blue);
  };
  Table table({{fmt::format("pixel {},{}", probe.pixel.x, probe.pixel.y), Align::kLeft},
               {fmt::format("{:<15}{:<15}blue", "red", "green"), Align::kLeft}});
  table.add({reference.name, values(probe.reference)});
  if (&shown != &reference) {
    const auto ulps = [&](float Rgba::*channel) {
      return with_commas(kernel::ulps_between(probe.reference.*channel, probe.shown.*channel));
    };
    table.add({shown.name, values(probe.shown)});
    table.add({"ULP apart", fmt::format("{:<15}{:<15}{}", ulps(&Rgba::red), ulps(&Rgba::green),
                                        ulps(&Rgba::blue))});
  }
  const std::string lines = table.as_text();
  ImGui::BeginTooltip();
  text(std::string_view(lines).substr(0, lines.size() - 1), kTextColor, mono_font());
  ImGui::EndTooltip();
}

void split_handle(const ViewerState& state, const Viewport& view, Events& events) {
  const float x = view.on_screen(state.look.split, 0).x;
  ImGui::SetCursorScreenPos({x - em(0.6f), view.area.corner.y});
  ImGui::InvisibleButton("split", {em(1.2f), view.area.size.y});
  if (ImGui::IsItemHovered() || ImGui::IsItemActive())
    ImGui::SetMouseCursor(ImGuiMouseCursor_ResizeEW);
  if (ImGui::IsItemActive() && ImGui::GetIO().MouseDelta.x != 0) {
    events.emplace_back(
        event::LookChanged{{state.look.mode, state.look.gain,
                            static_cast<float>(view.share_across(ImGui::GetMousePos().x))}});
  }
  ImDrawList& list = *ImGui::GetWindowDrawList();
  const ImVec2 middle(x, view.area.at(0, 0.5f).y);
  list.AddLine({x, view.area.corner.y}, {x, view.area.end().y}, kTextColor, em(0.12f));
  list.AddCircleFilled(middle, em(0.6f), kTextColor);
  list.AddCircleFilled(middle, em(0.45f), kAccentColor);
  if (const VariantRow* shown = state.variants.shown()) {
    const VariantRow& reference = *state.variants.reference();
    place_plate(middle - ImVec2(em(), 0), {1, 0.5f}, reference.name,
                variant_color(reference.color));
    place_plate(middle + ImVec2(em(), 0), {0, 0.5f}, shown->name, variant_color(shown->color));
  }
}

/// Returns whether the mouse rests on the picture.
bool take_mouse(const Viewport& view, Events& events) {
  const Area& area = view.area;
  const ImGuiIO& io = ImGui::GetIO();
  ImGui::SetCursorScreenPos(area.corner);
  const bool released =
      ImGui::InvisibleButton("picture", area.size,
                             ImGuiButtonFlags_MouseButtonLeft | ImGuiButtonFlags_MouseButtonRight |
                                 ImGuiButtonFlags_MouseButtonMiddle);
  const double right = io.MouseDelta.x / area.size.y;
  const double down = io.MouseDelta.y / area.size.y;
  if (ImGui::IsItemActive() && !ImGui::IsItemActivated() && (right != 0 || down != 0)) {
    const bool pans =
        !ImGui::IsMouseDown(ImGuiMouseButton_Left) || io.KeyShift || view.magnifier.zoom > 1;
    if (pans) {
      events.emplace_back(event::Panned{right, down});
    } else if (ImGui::IsMouseDragging(ImGuiMouseButton_Left)) {
      events.emplace_back(event::Orbited{right, down});
    }
  }
  const ImVec2 dragged = ImGui::GetMouseDragDelta(ImGuiMouseButton_Left);
  if (released && ImGui::IsMouseReleased(ImGuiMouseButton_Left) && dragged.x == 0 &&
      dragged.y == 0) {
    events.emplace_back(WorkerCommand{WorkerCommand::Kind::kPick, view.pixel_at(io.MousePos)});
  }
  if (ImGui::IsItemHovered() && io.MouseWheel != 0) {
    const ImVec2 within = io.MousePos - area.corner;
    events.push_back(io.KeyCtrl || view.magnifier.zoom > 1
                         ? Event(event::Magnified{std::pow(2, io.MouseWheel / 2),
                                                  within.x / area.size.x, within.y / area.size.y})
                         : Event(event::Dollied{io.MouseWheel}));
  }
  return ImGui::IsItemHovered() && !ImGui::IsItemActive();
}

void show_picture(const ViewerState& state, const Viewport& view, ImTextureID picture,
                  Events& events) {
  if (state.settings.render.background.kind == BackgroundKind::kTransparent)
    draw_checkers(view.area);
  ImGui::GetWindowDrawList()->AddImage(picture, view.on_screen(0, 0), view.on_screen(1, 1));
  if (state.selection) mark_sphere(view, state.selection->sphere, state.settings);
  if (state.look.mode == ViewMode::kSplit) split_handle(state, view, events);

  // Values would be in the way of someone who is only looking at the scene.
  const bool inspects = state.look.mode != ViewMode::kOff || view.magnifier.zoom > 1;
  const bool probes = take_mouse(view, events) && inspects;
  events.emplace_back(
      event::Hovered{probes ? std::optional(view.pixel_at(ImGui::GetMousePos())) : std::nullopt});

  const VariantRow* const shown = state.variants.shown();
  if (shown == nullptr || !inspects) return;
  if (const auto& difference = shown->status.difference; difference && difference->worst)
    mark_pixel(view, *difference->worst, kTextColor);
  if (probes && state.probe) probe_tooltip(*state.probe, *state.variants.reference(), *shown);
}

}  // namespace

void picture_panel(const ViewerState& state, const Area& area, ImTextureID picture,
                   Events& events) {
  if (area.size.x < 1 || area.size.y < 1) return;
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {0, 0});
  ImGui::PushStyleVar(ImGuiStyleVar_WindowBorderSize, 0);
  begin_panel("picture", area, ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse);
  ImGui::PopStyleVar(2);
  if (state.picture) show_picture(state, {area, state.magnifier, *state.picture}, picture, events);
  picture_captions(state, area);
  ImGui::End();
}

}  // namespace spherelab
