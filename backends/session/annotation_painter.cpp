#include "backends/session/legend_painter.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "support/image/text.h"

namespace spherelab {
namespace {

Rgba8 displayed(Vec3 color, const ToneMap& map) {
  return tone_map({color.x, color.y, color.z, 1}, map);
}

class LegendPainter {
 public:
  LegendPainter(Canvas canvas, const Settings& settings)
      : canvas_(canvas),
        map_{1, settings.tone_map().gamma},
        line_(std::max(std::min(canvas.height / 28, canvas.width / 50), 6)),
        right_(canvas.width - line_ / 2),
        room_(static_cast<int>(Legend::kMostWidth * canvas.width) - line_ / 2) {
    // On a plain background, a plate of its colour shows only where spheres reach the edge.
    if (settings.render.background.kind == BackgroundKind::kColor)
      plate_ = displayed(settings.render.background.color, settings.tone_map());
    const bool is_dark = plate_.alpha != 0 && plate_.red + 2 * plate_.green + plate_.blue < 4 * 120;
    lettering_ = {static_cast<float>(line_),
                  is_dark ? Rgba8{235, 235, 235, 255} : Rgba8{30, 30, 30, 255}};
  }

  void draw_scale(const std::string& title, const ColorScale& scale) const {
    const Range range = scale.range();
    const std::vector<Tick> ticks = ticks_for(range);
    const int rows = std::clamp(canvas_.height - 4 * line_, 1, 14 * line_);
    const int indent = line_ * 3 / 2;
    const auto [left, top] = begin(title, indent + widest(ticks), rows);
    const int thin = std::max(line_ / 16, 1);
    fill(canvas_, {left - thin, top - thin, left + line_ + thin, top + rows + thin},
         lettering_.color);
    for (int row = 0; row < rows; ++row) {
      const double value = range.high + (range.low - range.high) * (row + 0.5) / rows;
      fill(canvas_, {left, top + row, left + line_, top + row + 1},
           displayed(scale.color_of(value), map_));
    }
    for (const Tick& tick : ticks) {
      const int y = top + static_cast<int>(std::lround(rows * (range.high - tick.value) /
                                                       (range.high - range.low)));
      fill(canvas_, {left + line_, y - thin / 2, left + line_ * 5 / 4, y - thin / 2 + thin},
           lettering_.color);
      lettering_.draw(canvas_, left + indent, y, lettering_.fitted(tick.label, room_ - indent));
    }
  }

  void draw_swatches(const std::string& title, const std::vector<Swatch>& swatches) const {
    const int pitch = line_ * 7 / 6;
    const int indent = line_ * 7 / 5;
    const auto [left, top] =
        begin(title, indent + widest(swatches), pitch * static_cast<int>(swatches.size()));
    for (std::size_t i = 0; i < swatches.size(); ++i) {
      const int y = top + pitch * static_cast<int>(i) + line_ / 2;
      if (i == Legend::kMostSwatches) return lettering_.draw(canvas_, left + indent, y, "\u2026");
      const float radius = 0.45f * static_cast<float>(line_);
      draw_disc(canvas_, left + line_ / 2, y, radius, displayed(swatches[i].color * 0.5f, map_));
      draw_disc(canvas_, left + line_ / 2, y, radius * 0.92f, displayed(swatches[i].color, map_));
      lettering_.draw(canvas_, left + indent, y,
                      lettering_.fitted(swatches[i].label, room_ - indent));
    }
  }

 private:
  template <class Items>
  int widest(const Items& items) const {
    int width = 0;
    for (const auto& item : items) width = std::max(width, lettering_.width_of(item.label));
    return width;
  }

  /// Draws the plate and the title, and returns the corner of a body of this size.
  std::pair<int, int> begin(const std::string& title, int width, int height) const {
    const int left = right_ - std::min(std::max(width, lettering_.width_of(title)) + line_, room_);
    const int top = (canvas_.height - height) / 2 + line_ * 3 / 4;
    fill(canvas_, {left - line_ / 2, top - line_ * 9 / 4, right_, top + height + line_ * 3 / 4},
         plate_);
    lettering_.draw(canvas_, left, top - line_ * 5 / 4, lettering_.fitted(title, room_));
    return {left, top};
  }

  Canvas canvas_;
  ToneMap map_;
  int line_, right_, room_;
  Rgba8 plate_{};
  Lettering lettering_{};
};

}  // namespace

std::vector<Tick> ticks_for(Range range) {
  const auto [low, high] = std::minmax(range.low, range.high);
  const double least_step = (high - low) / 8;
  double decade = 1;
  while (decade > least_step) decade /= 10;
  while (decade * 10 <= least_step) decade *= 10;
  const double step = decade * (least_step <= 2 * decade ? 2 : least_step <= 5 * decade ? 5 : 10);

  int digits = 4;
  for (double size = std::max(std::abs(low), std::abs(high)) / decade; size >= 1e4 && digits < 17;
       size /= 10)
    ++digits;
  std::vector<Tick> ticks;
  const double first = std::ceil(low / step - 1e-9);
  for (int i = 0; i < 9 && (first + i) * step <= high + 1e-9 * step; ++i) {
    const double value = (first + i) * step + 0.0;
    const std::string number = fmt::format("{:.{}g}", std::abs(value), std::max(digits, 6));
    ticks.push_back({value, value < 0 ? "\u2212" + number : number});
  }
  return ticks;
}

void draw_legend(Canvas canvas, const std::optional<Legend>& legend, const Settings& settings) {
  if (!legend || settings.render.aov != Aov::kColor) return;
  const LegendPainter painter(canvas, settings);
  if (legend->scale) return painter.draw_scale(legend->title, *legend->scale);
  if (!legend->swatches.empty()) painter.draw_swatches(legend->title, legend->swatches);
}

}  // namespace spherelab
