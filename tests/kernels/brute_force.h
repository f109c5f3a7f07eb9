#pragma once

#include <vector>

#include "kernels/trace/sphere.h"

namespace spherelab::test {

/// What every search must find.
inline kernel::Hit brute_force(const std::vector<kernel::Sphere>& spheres, const kernel::Ray& ray) {
  kernel::Hit hit{kernel::kFar, kernel::kNoSphere};
  for (kernel::uint32 i = 0; i < spheres.size(); ++i) {
    const kernel::Approach line = approach(spheres[i], ray);
    if (i != ray.from && line.may_hit()) hit.consider(line.distance(), i);
  }
  return hit;
}

}  // namespace spherelab::test
