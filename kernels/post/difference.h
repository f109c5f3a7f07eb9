#pragma once

#include "kernels/film/pixel_sum.h"

namespace spherelab::kernel {

/// Two values count as the same if their bits are, or if either limit is positive and holds.
struct Tolerance {
  float absolute;
  uint32 ulps;
};

/// How far apart two pixels are, in the channel where that is most.
struct Difference {
  float absolute;   ///< Among channels that are finite on both sides.
  uint32 ulps;      ///< Likewise.
  bool non_finite;  ///< A channel's bits differ, and it is not finite on at least one side.
  bool any_bit;
  bool counts;  ///< It is beyond the tolerance.
};

/// How many floats lie between two finite ones, with the two zeros as one.
SPHERELAB_FN uint32 ulps_between(float a, float b) {
  const uint32 size_a = bits_of(abs(a));
  const uint32 size_b = bits_of(abs(b));
  if ((bits_of(a) ^ bits_of(b)) >> 31 != 0) return size_a + size_b;
  return size_a > size_b ? size_a - size_b : size_b - size_a;
}

SPHERELAB_FN void add_channel(Difference& difference, float a, float b,
                              const Tolerance& tolerance) {
  if (bits_of(a) == bits_of(b)) return;
  difference.any_bit = true;
  if (!is_finite(a) || !is_finite(b)) {
    difference.non_finite = difference.counts = true;
    return;
  }
  const float absolute = min(abs(a - b), kLargestFloat);
  const uint32 ulps = ulps_between(a, b);
  difference.absolute = max(difference.absolute, absolute);
  if (ulps > difference.ulps) difference.ulps = ulps;
  const bool tolerated = (tolerance.absolute > 0 && absolute <= tolerance.absolute) ||
                         (tolerance.ulps > 0 && ulps <= tolerance.ulps);
  if (!tolerated) difference.counts = true;
}

SPHERELAB_FN Difference difference_of(const Rgba& a, const Rgba& b, const Tolerance& tolerance) {
  Difference difference{};
  add_channel(difference, a.red, b.red, tolerance);
  add_channel(difference, a.green, b.green, tolerance);
  add_channel(difference, a.blue, b.blue, tolerance);
  add_channel(difference, a.alpha, b.alpha, tolerance);
  return difference;
}

}  // namespace spherelab::kernel
