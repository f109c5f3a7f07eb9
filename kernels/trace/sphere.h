#pragma once

#include "kernels/trace/ray.h"

namespace spherelab::kernel {

struct alignas(16) Sphere {
  Vec3 center;
  float radius;  ///< Negative for a hollow: the material is outside the surface.
};

/// Rounding lets a ray hit a sphere that it passes by a few ulps of the coordinates involved.
/// Spheres and rays are each widened by this fraction of their own coordinates, so that no hit is
/// culled which testing every sphere would find.
constexpr float kRoundingMargin = 0x1p-20f;

/// Where a ray's line passes a sphere.
struct Approach {
  float along;               ///< Distance to the point nearest the centre.
  float half_chord_squared;  ///< Negative when the line misses.

  SPHERELAB_FN bool crosses() const { return half_chord_squared >= 0; }

  /// False when the line misses, or crosses only behind the ray. It saves the square root.
  SPHERELAB_FN bool may_hit() const { return half_chord_squared >= square(native_min(along, 0)); }

  /// Distance to the first crossing ahead of the ray; not positive if there is none.
  /// Only if it `crosses`.
  SPHERELAB_FN float distance() const {
    const float half_chord = sqrt(half_chord_squared);
    const float entry = along - half_chord;
    return entry > 0 ? entry : along + half_chord;
  }
};

SPHERELAB_FN Approach approach(const Sphere& sphere, const Ray& ray) {
  const Vec3 to_center = vector_to(sphere.center, ray.origin);
  const float along = dot(to_center, ray.direction);
  // |to_center|^2 - along^2 cancels and loses distant hits; the perpendicular does not.
  // Haines et al., "Precision Improvements for Ray/Sphere Intersection", 2019.
  const Vec3 perpendicular = fma(ray.direction, -along, to_center);
  return {along, add_dot(square(sphere.radius), -perpendicular, perpendicular)};
}

/// A sphere seen from close to its surface: a floor or a wall. Floats measured from its centre are
/// too coarse there, so it is described from a pivot near the eye, with the precision of a plane.
struct HugeSphere {
  Vec3 center;  ///< Relative to the pivot.
  float power;  ///< |center|^2 - radius^2, worked out by the host in double precision.
};

/// An Approach to a HugeSphere.
struct HugeApproach {
  float along;
  float half_chord_squared;
  float power;  ///< Of the ray's origin: positive outside.

  SPHERELAB_FN bool crosses() const { return half_chord_squared >= 0; }

  SPHERELAB_FN float distance() const {
    // The roots multiply to `power`, which gives the small one without cancellation.
    const float large_root = along + copysign(sqrt(half_chord_squared), along);
    const float small_root = power * (1.0f / large_root);
    return small_root > 0 ? small_root : large_root;
  }
};

/// `origin` is relative to the pivot.
SPHERELAB_FN HugeApproach approach(const HugeSphere& sphere, Vec3 origin, Vec3 direction) {
  const float power = add_dot(sphere.power, origin, fma(sphere.center, -2.0f, origin));
  const float along = dot(sphere.center - origin, direction);
  return {along, fma(along, along, -power), power};
}

}  // namespace spherelab::kernel
