#pragma once

#include <string>

#include "app/image/display.h"

// Marks and labels on a picture. Whatever falls outside it is left out.

namespace spherelab {

struct Rectangle {
  int left, top, right, bottom;  ///< Right and bottom are just outside it.
};

void fill(DisplayImage& image, const Rectangle& area, Rgba8 color);

void draw_ring(DisplayImage& image, PixelPosition center, int radius, Rgba8 color);

/// Text is printable ASCII, and `scale` times this high.
constexpr int kTextHeight = 10;
int text_width(std::string text, int scale);
void draw_text(DisplayImage& image, int left, int top, std::string text, int scale, Rgba8 color);

}  // namespace spherelab
