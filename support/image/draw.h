#pragma once

#include <span>

#include "support/image/display.h"

// Marks on a picture. Whatever falls outside it is left out.

namespace spherelab {

/// Pixels to draw on, wherever they are kept.
struct Canvas {
  Canvas(std::span<Rgba8> all, std::uint32_t columns, std::uint32_t rows)
      : pixels(all), width(static_cast<int>(columns)), height(static_cast<int>(rows)) {}
  Canvas(DisplayImage& image) : Canvas(image.pixels, image.width, image.height) {}

  /// Lays `color` over the pixel, by its alpha.
  void paint(int x, int y, Rgba8 color) const;

  std::span<Rgba8> pixels;
  int width, height;
};

struct Rectangle {
  int left, top, right, bottom;  ///< Right and bottom are just outside it.
};

void fill(Canvas canvas, const Rectangle& area, Rgba8 color);
void draw_ring(Canvas canvas, PixelPosition center, int radius, Rgba8 color);

/// With a smooth edge.
void draw_disc(Canvas canvas, int x, int y, float radius, Rgba8 color);

}  // namespace spherelab
