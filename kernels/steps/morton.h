#pragma once

#include "kernels/steps/survey.h"

// Morton order straight from the floats, with no codes, and so with no limit to its resolution:
// Connor and Kumar, "Fast Construction of k-Nearest Neighbor Graphs for Point Clouds", 2010.
// Size is a fourth axis, which parts large spheres from small ones near the root: Vinkler, Bittner
// and Havran, "Extended Morton Codes for High Performance Bounding Volume Hierarchy Construction",
// 2017.

namespace spherelab::kernel {

/// Written out as signed binary fractions, the place of the first digit in which two numbers
/// differ. It is 0 if they are equal, and goes up by one for each doubling.
SPHERELAB_FN uint32 first_difference(float a, float b) {
  if (a == b) return 0;
  const uint32 octave = octave_of(native_max(abs(a), abs(b)));
  const uint32 width = bit_width(bits_of(a) ^ bits_of(b));
  return octave + (width < 24 ? width : 24);
}

/// How early two members part: four times the place of their first difference, plus its axis.
SPHERELAB_FN uint32 separation(const Member& a, const Member& b) {
  const uint32 x = 4 * first_difference(a.center.x, b.center.x);
  const uint32 y = 4 * first_difference(a.center.y, b.center.y) + 1;
  const uint32 z = 4 * first_difference(a.center.z, b.center.z) + 2;
  const uint32 size = 4 * first_difference(a.size, b.size) + 3;
  const uint32 in_plane = x > y ? x : y;
  const uint32 others = z > size ? z : size;
  return in_plane > others ? in_plane : others;
}

/// Twins end up side by side, in the scene's order.
struct MortonOrder {
  SPHERELAB_FN bool operator()(const Member& a, const Member& b) const {
    const uint32 apart = separation(a, b);
    if (apart < 4) return a.index < b.index;
    const uint32 axis = apart % 4;
    if (axis == 0) return a.center.x < b.center.x;
    if (axis == 1) return a.center.y < b.center.y;
    return axis == 2 ? a.center.z < b.center.z : a.size < b.size;
  }
};

}  // namespace spherelab::kernel
