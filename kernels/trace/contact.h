#pragma once

#include "kernels/trace/sphere.h"

namespace spherelab::kernel {

/// The place where a ray meets a sphere, from which further rays leave.
struct Contact {
  Point point;
  Vec3 normal;  ///< Unit length, on the side the ray came from.
  uint32 sphere;
  float radius;
  bool inside;  ///< The ray came from within the surface.

  /// Whether crossing the surface leads from air into the material.
  SPHERELAB_FN bool enters_material() const { return inside == (radius < 0); }

  /// A ray that stays on the side the arriving ray came from, or else `crosses` the surface.
  SPHERELAB_FN Ray ray_towards(Vec3 direction, bool crosses = false) const {
    const bool inwards = inside != crosses;
    const float chord = inwards ? 2.0f * abs(radius * dot(direction, normal)) : kMiss;
    return {point, direction, sphere, chord};
  }
};

/// From the centre of a sphere to where a ray enters it. Stepping along the ray would lose the
/// point to the rounding of its distance; this works only at the scale of the sphere.
SPHERELAB_FN Vec3 entry_from_afar(Vec3 to_center, Vec3 direction, float radius) {
  Vec3 aside = fma(direction, dot(to_center, direction), -to_center);
  aside = fma(direction, -dot(aside, direction), aside);
  return fma(direction, -sqrt(max(square(radius) - length_squared(aside), 0.0f)), aside);
}

SPHERELAB_FN Contact contact_at(const Ray& ray, Hit hit, const Sphere& sphere) {
  const Vec3 to_center = vector_to(sphere.center, ray.origin);
  const bool is_far = hit.distance > 256.0f * abs(sphere.radius);
  const Vec3 outward = normalize(is_far ? entry_from_afar(to_center, ray.direction, sphere.radius)
                                        : fma(ray.direction, hit.distance, -to_center));
  // The normal's sign is unreliable at grazing angles; which root was taken is not.
  const bool inside = hit.sphere == ray.from || hit.distance > dot(to_center, ray.direction);

  // The nearer anchor is the more precise: the centre, unless the sphere dwarfs the ray.
  const Vec3 from_anchor = fma(ray.direction, hit.distance, ray.origin.offset);
  const bool keeps_anchor = 4.0f * length_squared(from_anchor) < square(sphere.radius);
  const Point point = keeps_anchor ? Point{ray.origin.anchor, from_anchor}
                                   : Point{sphere.center, outward * abs(sphere.radius)};
  return {point, inside ? -outward : outward, hit.sphere, sphere.radius, inside};
}

}  // namespace spherelab::kernel
