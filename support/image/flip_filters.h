#pragma once

#include <vector>

// The one-dimensional filters that FLIP's two-dimensional ones are products of.

namespace spherelab {

/// The weights of a filter that is even or odd, from its middle outwards.
struct Taps {
  std::vector<float> weights;
  float mirror = 1;  ///< The other side's weights are these times this.
};

struct FlipFilters {
  /// The farthest that any of them reaches, in pixels.
  static constexpr int kReach = 10;

  FlipFilters();

  // The eye's contrast sensitivity. That for blue and yellow is a sum of two Gaussians.
  Taps luminance, red_green, blue_yellow_wide, blue_yellow_narrow;
  float wide_share;

  // A Gaussian, and its derivatives, which find edges and points.
  Taps across, edge, point;
};

}  // namespace spherelab
