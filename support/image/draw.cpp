#include "support/image/draw.h"

#include <algorithm>
#include <cmath>

namespace spherelab {
namespace {

Box box_around(std::initializer_list<Point> points) {
  Box box{HUGE_VALF, HUGE_VALF, -HUGE_VALF, -HUGE_VALF};
  for (const Point p : points) {
    box = {std::min(box.left, p.x), std::min(box.top, p.y), std::max(box.right, p.x),
           std::max(box.bottom, p.y)};
  }
  return box;
}

/// Paints the shape in `bounds` that a point is `outside_by` so many pixels.
template <class Distance>
void draw_shape(Canvas canvas, const Box& bounds, Rgba8 color, const Distance& outside_by) {
  const float opacity = static_cast<float>(color.alpha) / 255;
  for (int y = static_cast<int>(bounds.top) - 1; y <= static_cast<int>(bounds.bottom) + 1; ++y) {
    for (int x = static_cast<int>(bounds.left) - 1; x <= static_cast<int>(bounds.right) + 1; ++x) {
      const Point middle{static_cast<float>(x) + 0.5f, static_cast<float>(y) + 0.5f};
      color.alpha = kernel::to_byte(opacity * std::clamp(0.5f - outside_by(middle), 0.f, 1.f));
      canvas.paint(x, y, color);
    }
  }
}

}  // namespace

void Canvas::paint(int x, int y, Rgba8 color) const {
  if (x < 0 || y < 0 || x >= width || y >= height || color.alpha == 0) return;
  Rgba8& pixel = at(x, y);
  const int over = 255 * color.alpha;
  const int under = pixel.alpha * (255 - color.alpha);
  const auto mix = [&](int top, int bottom) {
    return static_cast<unsigned char>((top * over + bottom * under + (over + under) / 2) /
                                      (over + under));
  };
  pixel = {mix(color.red, pixel.red), mix(color.green, pixel.green), mix(color.blue, pixel.blue),
           static_cast<unsigned char>((over + under + 127) / 255)};
}

void fill(Canvas canvas, const Rectangle& area, Rgba8 color) {
  for (int y = area.top; y < area.bottom; ++y) {
    for (int x = area.left; x < area.right; ++x) canvas.paint(x, y, color);
  }
}

void draw_ring(Canvas canvas, PixelPosition center, int radius, Rgba8 color) {
  const int inner = radius - std::max(radius / 6, 1);
  for (int dy = -radius; dy <= radius; ++dy) {
    for (int dx = -radius; dx <= radius; ++dx) {
      const int squared = dx * dx + dy * dy;
      if (squared > inner * inner && squared < radius * radius) {
        canvas.paint(static_cast<int>(center.x) + dx, static_cast<int>(center.y) + dy, color);
      }
    }
  }
}

float distance_to_segment(Point point, Point from, Point to) {
  const Point along = to - from;
  const Point offset = point - from;
  const float squared = along.x * along.x + along.y * along.y;
  const float share = squared > 0 ? (offset.x * along.x + offset.y * along.y) / squared : 0;
  return length(offset - along * std::clamp(share, 0.f, 1.f));
}

void draw_line(Canvas canvas, Point from, Point to, float radius, Rgba8 color) {
  draw_shape(canvas, box_around({from, to}).grown(radius), color,
             [&](Point point) { return distance_to_segment(point, from, to) - radius; });
}

void draw_triangle(Canvas canvas, const std::array<Point, 3>& corners, Rgba8 color) {
  draw_shape(canvas, box_around({corners[0], corners[1], corners[2]}), color, [&](Point point) {
    float nearest = HUGE_VALF;
    int on_the_left = 0;
    for (std::size_t i = 0; i < 3; ++i) {
      const Point from = corners[i];
      const Point to = corners[(i + 1) % 3];
      nearest = std::min(nearest, distance_to_segment(point, from, to));
      if ((to.x - from.x) * (point.y - from.y) > (to.y - from.y) * (point.x - from.x))
        ++on_the_left;
    }
    return on_the_left % 3 == 0 ? -nearest : nearest;
  });
}

void fade(Canvas canvas, const Box& box, float corner_radius, Rgba8 color) {
  constexpr int kKept = 28;
  const Box core = box.grown(-corner_radius);
  const int right = std::min(static_cast<int>(box.right) + 1, canvas.width);
  const int bottom = std::min(static_cast<int>(box.bottom) + 1, canvas.height);
  for (int y = std::max(static_cast<int>(box.top), 0); y < bottom; ++y) {
    for (int x = std::max(static_cast<int>(box.left), 0); x < right; ++x) {
      const Rgba8 pixel = canvas.at(x, y);
      const int apart =
          std::max({std::abs(pixel.red - color.red), std::abs(pixel.green - color.green),
                    std::abs(pixel.blue - color.blue)});
      if (apart <= kKept) continue;
      const Point middle{static_cast<float>(x) + 0.5f, static_cast<float>(y) + 0.5f};
      const Point nearest{std::max(core.left, std::min(middle.x, core.right)),
                          std::max(core.top, std::min(middle.y, core.bottom))};
      const float cover = std::clamp(0.5f + corner_radius - length(middle - nearest), 0.f, 1.f);
      color.alpha = kernel::to_byte(cover * 0.9f * (1 - kKept / static_cast<float>(apart)));
      canvas.paint(x, y, color);
    }
  }
}

}  // namespace spherelab
