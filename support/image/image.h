#pragma once

#include <cstdint>
#include <vector>

#include "kernels/film/pixel_sum.h"

namespace spherelab {

using kernel::Rgba;

/// From the top left.
struct PixelPosition {
  std::uint32_t x, y;

  bool operator==(const PixelPosition&) const = default;
};

/// Pixels in host memory, in rows from the top.
template <class Pixel>
struct Raster {
  Raster(std::uint32_t columns, std::uint32_t rows)
      : width(columns), height(rows), pixels(std::size_t{columns} * rows) {}

  Pixel& at(std::uint32_t x, std::uint32_t y) { return pixels[std::size_t{y} * width + x]; }
  const Pixel& at(std::uint32_t x, std::uint32_t y) const {
    return pixels[std::size_t{y} * width + x];
  }

  std::uint32_t width, height;
  std::vector<Pixel> pixels;
};

using Image = Raster<Rgba>;

}  // namespace spherelab
