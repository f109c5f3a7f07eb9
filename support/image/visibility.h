#pragma once

#include <array>
#include <string_view>

#include "support/image/flip.h"

// How much a difference matters to the eye. All pictures here are of one size.

namespace spherelab {

struct Visibility {
  double flip = 0;      ///< The mean.
  double flip_max = 0;  ///< A small flaw can be plain to see and hardly move the mean.
  double relative_mse =
      0;  ///< Over red, green and blue, to which values that are not finite add 0.

  /// Would anyone see it: "no", "hardly", "in places" or "yes".
  std::string_view verdict() const;
};

/// Of a pixel's red, green and blue, each squared error over the reference's square plus 0.01.
/// It is 0 where either is not finite.
std::array<double, 3> relative_squared_errors(const Rgba& reference, const Rgba& pixel);

/// As `map` displays them.
FlipMap flip_map(const Image& reference, const Image& image, const ToneMap& map);

Visibility visibility_of(const Image& reference, const Image& image, const FlipMap& flip);

/// Over red, green and blue, from 0 to 1 and over black.
double mean_squared_difference(const DisplayImage& a, const DisplayImage& b);

}  // namespace spherelab
