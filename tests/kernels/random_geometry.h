#pragma once

#include <cmath>

#include "kernels/trace/ray.h"
#include "scenes/builtins/dice.h"
#include "scenes/model/vec3d.h"

namespace spherelab::test {

/// Seeded inputs for property tests.
class RandomGeometry {
 public:
  double between(double low, double high) { return low + (high - low) * dice_.roll(); }
  double log_between(double low, double high) { return low * std::pow(high / low, between(0, 1)); }
  Vec3d in_cube(double reach) {
    return {between(-reach, reach), between(-reach, reach), between(-reach, reach)};
  }
  Vec3d direction() { return normalize(in_cube(1)); }

  /// From `from` towards a point `aside` from the line to `center`.
  kernel::Ray ray_past(kernel::Vec3 from, kernel::Vec3 center, double aside) {
    const Vec3d line = widen(center) - widen(from);
    const Vec3d aim = line + normalize(cross(line, direction())) * aside;
    return {{from, {}}, kernel::normalize(narrow(aim)), kernel::kNoSphere, kernel::kNoChord};
  }

 private:
  Dice dice_;
};

}  // namespace spherelab::test
