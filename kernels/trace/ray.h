#pragma once

#include "kernels/math/vec3.h"

namespace spherelab::kernel {

constexpr uint32 kNoSphere = 0xffffffff;

/// The length of an unbounded ray.
constexpr float kFar = 0x1p126f;

/// The distance to a sphere that is not hit: past the end of every ray.
constexpr float kMiss = kLargestFloat;

/// The position anchor + offset. The anchor is exact (the eye, or a sphere's centre) and the offset
/// is small, so a point on a sphere is as precise far from the origin as near it.
struct Point {
  Vec3 anchor;
  Vec3 offset;
};

SPHERELAB_FN Vec3 vector_to(Vec3 target, const Point& from) {
  return (target - from.anchor) - from.offset;
}

/// A ray knows which surface it starts on, so no epsilon is needed to step off it.
struct Ray {
  Point origin;
  Vec3 direction;  ///< Unit length.
  uint32 from;     ///< The sphere whose surface it starts on, or kNoSphere.
  float chord;     ///< Distance to that sphere's far side; kMiss when heading outwards.
};

struct Hit {
  float distance;
  uint32 sphere;  ///< kNoSphere when nothing was hit.

  SPHERELAB_FN bool found() const { return sphere != kNoSphere; }

  /// Keeps the smallest (distance, index), which no order of traversal can change.
  SPHERELAB_FN void consider(float candidate_distance, uint32 candidate) {
    if (candidate_distance < distance || (candidate_distance == distance && candidate < sphere)) {
      distance = candidate_distance;
      sphere = candidate;
    }
  }
};

}  // namespace spherelab::kernel
