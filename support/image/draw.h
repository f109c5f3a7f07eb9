#pragma once

#include <array>
#include <cmath>
#include <span>

#include "support/image/display.h"

// Marks on a picture. Whatever falls outside it is left out.

namespace spherelab {

/// Pixels to draw on, wherever they are kept.
struct Canvas {
  Canvas(std::span<Rgba8> all, std::uint32_t columns, std::uint32_t rows)
      : pixels(all), width(static_cast<int>(columns)), height(static_cast<int>(rows)) {}
  Canvas(DisplayImage& image) : Canvas(image.pixels, image.width, image.height) {}

  Rgba8& at(int x, int y) const {
    return pixels[static_cast<std::size_t>(y) * static_cast<std::size_t>(width) +
                  static_cast<std::size_t>(x)];
  }

  /// Lays `color` over the pixel, by its alpha.
  void paint(int x, int y, Rgba8 color) const;

  std::span<Rgba8> pixels;
  int width, height;
};

struct Rectangle {
  int left, top, right, bottom;  ///< Right and bottom are just outside it.
};

/// In pixels, from the top left corner of the first.
struct Point {
  float x, y;
};

inline Point operator+(Point a, Point b) { return {a.x + b.x, a.y + b.y}; }
inline Point operator-(Point a, Point b) { return {a.x - b.x, a.y - b.y}; }
inline Point operator*(Point a, float s) { return {a.x * s, a.y * s}; }
inline float length(Point a) { return std::sqrt(a.x * a.x + a.y * a.y); }
float distance_to_segment(Point point, Point from, Point to);

/// A Rectangle whose edges may lie within pixels.
struct Box {
  float left, top, right, bottom;

  float width() const { return right - left; }
  float height() const { return bottom - top; }
  Point corner() const { return {left, top}; }
  Point middle() const { return {(left + right) / 2, (top + bottom) / 2}; }
  Box grown(float by) const { return {left - by, top - by, right + by, bottom + by}; }
};

void fill(Canvas canvas, const Rectangle& area, Rgba8 color);
void draw_ring(Canvas canvas, PixelPosition center, int radius, Rgba8 color);

// These have smooth edges.

/// With round ends, so that one of no length is a disc.
void draw_line(Canvas canvas, Point from, Point to, float radius, Rgba8 color);
void draw_triangle(Canvas canvas, const std::array<Point, 3>& corners, Rgba8 color);
/// Fades what is there towards `color`, but leaves what is near to it already, such as a shadow.
void fade(Canvas canvas, const Box& box, float corner_radius, Rgba8 color);

}  // namespace spherelab
