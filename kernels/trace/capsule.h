#pragma once

#include "kernels/trace/sphere.h"

namespace spherelab::kernel {

/// All the points within `radius` of the line from `start` to `end`.
struct Capsule {
  Vec3 start, end;
  float radius;
};

}  // namespace spherelab::kernel
