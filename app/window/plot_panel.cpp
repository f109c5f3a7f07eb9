#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "app/window/panels.h"

namespace spherelab {
namespace {

constexpr int kMostGridLines = 5;

/// The least of 1, 2 or 5 times a power of ten that reaches `top` in few enough steps.
double grid_step(double top) {
  const double decade = std::pow(10, std::floor(std::log10(top / kMostGridLines)));
  for (const double factor : {1, 2, 5}) {
    if (factor * decade * kMostGridLines >= top) return factor * decade;
  }
  return 10 * decade;
}

void draw_curve(const VariantRow& row, const Area& plot, std::size_t frames, double top) {
  std::vector<ImVec2> points;
  for (auto end = row.sample_ms.begin(); end != row.sample_ms.end();) {
    ++end;
    // A frame that shared the GPU with the drawing of the window would make a spike.
    constexpr std::ptrdiff_t kSmoothedFrames = 7;
    const double ms =
        spread_of({end - std::min(kSmoothedFrames, end - row.sample_ms.begin()), end}).median;
    const auto age = static_cast<float>(row.sample_ms.end() - end);
    points.push_back(plot.at(1 - age / static_cast<float>(frames),
                             static_cast<float>(1 - std::min(ms / top, 1.0))));
  }
  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.AddPolyline(points.data(), static_cast<int>(points.size()), variant_color(row.color), 0,
                   em(0.11f));
  list.AddCircleFilled(points.back(), em(0.2f), variant_color(row.color));
}

}  // namespace

void plot_panel(const ViewerState& state, const Area& area) {
  begin_panel("plot", area, ImGuiWindowFlags_NoScrollbar);
  text("Kernel time", kTextColor, bold_font());
  tooltip(
      "The time that each variant's kernel takes for one sample of every pixel, as a running "
      "median");
  ImGui::SameLine();
  right_aligned_text(
      state.is_idle ? "window: idle" : fmt::format("window: {:.0f} fps", state.recent_fps),
      kMutedColor);

  // One stall would flatten every curve, so the axis follows the 95th percentiles.
  double highest = 0;
  std::size_t frames = 30;
  for (const VariantRow& row : state.variants.rows()) {
    frames = std::max(frames, row.sample_ms.size());
    if (row.status.is_ready) highest = std::max(highest, row.spread().value_or(Spread{}).p95);
  }
  if (highest > 0) {
    const Area plot{area.corner + ImVec2(em(4.8f), em(2.8f)),
                    area.size - ImVec2(em(5.8f), em(4.8f))};
    const double step = grid_step(1.1 * highest);
    const int lines = static_cast<int>(std::ceil(1.1 * highest / step));
    for (int line = 0; line <= lines; ++line) {
      const float y = 1 - static_cast<float>(line) / static_cast<float>(lines);
      ImGui::GetWindowDrawList()->AddLine(plot.at(0, y), plot.at(1, y), kLineColor);
      place_text(plot.at(0, y) - ImVec2(em(0.4f), 0), {1, 0.5f},
                 fmt::format("{:g} ms", line * step), kMutedColor);
    }
    const ImVec2 below(0, em(0.35f));
    place_text(plot.at(0, 1) + below, {0, 0}, fmt::format("{} frames ago", frames), kMutedColor);
    place_text(plot.at(1, 1) + below, {1, 0}, "now", kMutedColor);
    for (const VariantRow& row : state.variants.rows()) {
      if (row.status.is_ready && !row.sample_ms.empty())
        draw_curve(row, plot, frames, lines * step);
    }
  }
  ImGui::End();
}

}  // namespace spherelab
