#pragma once

#include <optional>
#include <string>
#include <vector>

#include "scenes/model/color_map.h"

namespace spherelab {

struct Swatch {
  std::string label;
  kernel::Vec3 color;
};

/// What the colours of a picture mean: a scale for numbers, or else swatches for labels.
struct Legend {
  /// Of the picture's width, at its right edge.
  static constexpr double kMostWidth = 0.22;

  /// One more than this stands for all the rest.
  static constexpr std::size_t kMostSwatches = 20;

  std::string title;
  std::optional<ColorScale> scale;
  std::vector<Swatch> swatches;
};

}  // namespace spherelab
