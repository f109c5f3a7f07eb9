#include "support/image/draw.h"

#include <algorithm>
#include <cmath>

namespace spherelab {

void Canvas::paint(int x, int y, Rgba8 color) const {
  if (x < 0 || y < 0 || x >= width || y >= height || color.alpha == 0) return;
  Rgba8& pixel = pixels[static_cast<std::size_t>(y) * static_cast<std::size_t>(width) +
                        static_cast<std::size_t>(x)];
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

void draw_disc(Canvas canvas, int x, int y, float radius, Rgba8 color) {
  const int reach = static_cast<int>(radius) + 1;
  for (int dy = -reach; dy <= reach; ++dy) {
    for (int dx = -reach; dx <= reach; ++dx) {
      color.alpha =
          kernel::to_byte(radius + 0.5f - std::sqrt(static_cast<float>(dx * dx + dy * dy)));
      canvas.paint(x + dx, y + dy, color);
    }
  }
}

}  // namespace spherelab
