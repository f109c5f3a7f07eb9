#pragma once

#include "kernels/steps/share.h"
#include "kernels/trace/sphere.h"

// New centres from an array that a simulation keeps on the device.

namespace spherelab::kernel {

struct Centers {
  using int64 = long long;

  const void* numbers;
  int64 stride;  ///< From one x to the next, in numbers.
  bool are_doubles;
  int64 axis_stride = 1;  ///< From an x to its y.

  SPHERELAB_FN Vec3 operator[](uint32 i) const {
    const int64 x = i * stride;
    return {number(x), number(x + axis_stride), number(x + 2 * axis_stride)};
  }

  SPHERELAB_FN float number(int64 at) const {
    return are_doubles ? static_cast<float>(static_cast<const double*>(numbers)[at])
                       : static_cast<const float*>(numbers)[at];
  }
};

struct FindWildCenter {
  Centers centers;
  float limit;
  uint32* found;  ///< Raised to the complement of the first index with a NaN or past the limit.

  SPHERELAB_FN void operator()(Share share) const {
    for (const uint32 i : share) {
      const Vec3 size = abs(centers[i]);
      if (!(size.x <= limit && size.y <= limit && size.z <= limit)) atomic_raise(found, ~i);
    }
  }
};

struct MoveSpheres {
  Centers centers;
  Sphere* spheres;

  SPHERELAB_FN void operator()(Share share) const {
    for (const uint32 i : share) spheres[i].center = centers[i];
  }
};

}  // namespace spherelab::kernel
