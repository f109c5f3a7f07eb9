#include "app/image/draw.h"

#include <stb_easy_font.h>

#include <algorithm>
#include <array>

namespace spherelab {

void fill(DisplayImage& image, const Rectangle& area, Rgba8 color) {
  const auto within = [](int at, std::uint32_t size) {
    return std::min(static_cast<std::uint32_t>(std::max(at, 0)), size);
  };
  for (auto y = within(area.top, image.height); y < within(area.bottom, image.height); ++y) {
    for (auto x = within(area.left, image.width); x < within(area.right, image.width); ++x)
      image.at(x, y) = color;
  }
}

void draw_ring(DisplayImage& image, PixelPosition center, int radius, Rgba8 color) {
  const int inner = radius - std::max(radius / 6, 1);
  for (int dy = -radius; dy <= radius; ++dy) {
    for (int dx = -radius; dx <= radius; ++dx) {
      const int squared = dx * dx + dy * dy;
      const int x = static_cast<int>(center.x) + dx;
      const int y = static_cast<int>(center.y) + dy;
      if (squared > inner * inner && squared < radius * radius)
        fill(image, {x, y, x + 1, y + 1}, color);
    }
  }
}

int text_width(std::string text, int scale) { return stb_easy_font_width(text.data()) * scale; }

void draw_text(DisplayImage& image, int left, int top, std::string text, int scale, Rgba8 color) {
  // stb gives a letter as rectangles, each as four corners from the top left, clockwise.
  struct Corner {
    float x, y, z;
    Rgba8 color;
  };
  using Stroke = std::array<Corner, 4>;
  constexpr std::size_t kMostStrokesOfALetter = 16;
  std::vector<Stroke> strokes(text.size() * kMostStrokesOfALetter);
  strokes.resize(static_cast<std::size_t>(
      stb_easy_font_print(0, 0, text.data(), nullptr, strokes.data(),
                          static_cast<int>(strokes.size() * sizeof(Stroke)))));
  const auto scaled = [&](float at) { return static_cast<int>(at) * scale; };
  for (const Stroke& stroke : strokes) {
    fill(image,
         {left + scaled(stroke[0].x), top + scaled(stroke[0].y), left + scaled(stroke[2].x),
          top + scaled(stroke[2].y)},
         color);
  }
}

}  // namespace spherelab
