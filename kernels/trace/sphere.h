#pragma once

#include "kernels/trace/ray.h"

namespace spherelab::kernel {

struct alignas(16) Sphere {
  Vec3 center;
  float radius;  ///< Negative for a hollow: the material is outside the surface.
};

/// Where a ray's line passes a sphere.
struct Approach {
  float along;               ///< Distance to the point nearest the centre.
  float half_chord_squared;  ///< Negative when the line misses.

  /// False when the line misses, or crosses only behind the ray. It saves the square root.
  SPHERELAB_FN bool may_hit() const { return half_chord_squared >= square(native_min(along, 0)); }

  /// Distance to the first crossing ahead of the ray, or kMiss. Only if it `may_hit`.
  SPHERELAB_FN float distance() const {
    const float half_chord = sqrt(half_chord_squared);
    const float entry = along - half_chord;
    const float crossing = entry > 0 ? entry : along + half_chord;
    return crossing > 0 ? crossing : kMiss;
  }
};

SPHERELAB_FN Approach approach(const Sphere& sphere, const Ray& ray) {
  const Vec3 to_center = vector_to(sphere.center, ray.origin);
  const float along = dot(to_center, ray.direction);
  // |to_center|^2 - along^2 cancels and loses distant hits; the perpendicular does not.
  // Haines et al., "Precision Improvements for Ray/Sphere Intersection", 2019.
  const Vec3 perpendicular = fma(ray.direction, -along, to_center);
  return {along, fma(sphere.radius, sphere.radius, -length_squared(perpendicular))};
}

/// A sphere seen from close to its surface: a floor or a wall. Floats measured from its centre are
/// too coarse there, so it is described from a pivot near the eye, with the precision of a plane.
struct HugeSphere {
  Vec3 center;  ///< Relative to the pivot.
  float power;  ///< |center|^2 - radius^2, worked out by the host in double precision.
};

/// Distance to the first crossing ahead of `origin`, which is relative to the pivot, or kMiss.
SPHERELAB_FN float distance_to(const HugeSphere& sphere, Vec3 origin, Vec3 direction) {
  const float power = dot(origin, fma(sphere.center, -2.0f, origin)) + sphere.power;
  const float along = dot(sphere.center - origin, direction);
  const bool outside = power > 0;
  const float half_chord_squared = fma(along, along, -power);
  if (half_chord_squared < 0 || (outside && along <= 0)) return kMiss;
  // The roots multiply to `power`, which gives the small one without cancellation.
  const float large_root = along + copysign(sqrt(half_chord_squared), along);
  const float crossing = outside || along < 0 ? power / large_root : large_root;
  return crossing > 0 ? crossing : kMiss;
}

}  // namespace spherelab::kernel
