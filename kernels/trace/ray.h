#pragma once

#include "kernels/math/vec3.h"

namespace spherelab::kernel {

constexpr uint32 kNoSphere = 0xffffffff;

/// The length of an unbounded ray.
constexpr float kFar = 0x1p126f;

/// The chord of a ray that starts on no sphere.
constexpr float kNoChord = -1;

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
  float chord;     ///< Distance to that sphere's far side; it has a minus sign when heading out.

  SPHERELAB_FN bool heads_inwards() const { return bits_of(chord) >> 31 == 0; }
};

struct Hit {
  float distance;
  uint32 sphere;  ///< kNoSphere when nothing was hit. Capsules are numbered after the spheres.

  SPHERELAB_FN bool found() const { return sphere != kNoSphere; }

  /// Keeps the smallest (distance, index) ahead of the ray, which no order of search can change.
  SPHERELAB_FN void consider(float candidate_distance, uint32 candidate) {
    if (candidate_distance > 0 && rank(candidate_distance, candidate) < rank(distance, sphere)) {
      distance = candidate_distance;
      sphere = candidate;
    }
  }

  /// Positive floats are ordered as their bits are.
  SPHERELAB_FN static uint64 rank(float distance, uint32 sphere) {
    return uint64{bits_of(distance)} << 32 | sphere;
  }
};

}  // namespace spherelab::kernel
