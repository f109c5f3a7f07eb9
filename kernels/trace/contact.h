#pragma once

#include "kernels/trace/capsule.h"

namespace spherelab::kernel {

/// The place where a ray meets a sphere, from which further rays leave.
struct Contact {
  Point point;
  Vec3 normal;  ///< Unit length, on the side the ray came from.
  uint32 sphere;
  float radius;
  float facing_size;  ///< |radius|, with a minus sign if the ray came from within the surface.

  /// Whether crossing the surface leads from air into the material.
  SPHERELAB_FN bool enters_material() const { return facing_size * radius > 0; }

  /// Ray::chord for a ray at this `cosine` to the normal.
  SPHERELAB_FN float chord(float cosine, bool crosses) const {
    return (crosses ? 2.0f : -2.0f) * facing_size * abs(cosine);
  }

  /// A ray that stays on the side the arriving ray came from, or else `crosses` the surface.
  SPHERELAB_FN Ray ray_towards(Vec3 direction, bool crosses = false) const {
    return {point, direction, sphere, chord(dot(direction, normal), crosses)};
  }
};

/// From the centre of a sphere to where a ray enters it. Stepping along the ray would lose the
/// point to the rounding of its distance; this works only at the scale of the sphere.
SPHERELAB_FN Vec3 entry_from_afar(Vec3 to_center, Vec3 direction, float radius) {
  // The second pass takes out what rounding left of the first. As a loop, it is also jumped over
  // by the hits that are near, where straight code would be run idle.
  Vec3 aside = -to_center;
  SPHERELAB_NO_UNROLL
  for (uint32 pass = 0; pass < 2; ++pass) aside = fma(direction, -dot(aside, direction), aside);
  return fma(direction, -sqrt(max(square(radius) - length_squared(aside), 0.0f)), aside);
}

SPHERELAB_FN Contact contact_at(const Ray& ray, Hit hit, const Sphere& sphere) {
  const Vec3 to_center = vector_to(sphere.center, ray.origin);
  const float size = abs(sphere.radius);
  Vec3 outward = fma(ray.direction, hit.distance, -to_center);
  if (hit.distance > 256.0f * size) outward = entry_from_afar(to_center, ray.direction, size);

  // The normal's sign is unreliable at grazing angles; which root was taken is not.
  const bool from_outside =
      both(hit.sphere != ray.from, hit.distance <= dot(to_center, ray.direction));
  const float facing_size = from_outside ? size : -size;
  const Vec3 normal = outward * copysign(1.0f / sqrt(length_squared(outward)), facing_size);

  // The nearer anchor is the more precise: the centre, unless the sphere dwarfs the ray.
  Point point{ray.origin.anchor, fma(ray.direction, hit.distance, ray.origin.offset)};
  if (2.0f * sum_of_magnitudes(point.offset) >= size) point = {sphere.center, normal * facing_size};
  return {point, normal, hit.sphere, sphere.radius, facing_size};
}

/// The same for a scene's `spheres` and `capsules`, whichever was hit.
SPHERELAB_FN Contact contact_at(const Ray& ray, Hit hit, const Sphere* spheres,
                                const Capsules& capsules) {
  if (!capsules.exist() || hit.sphere < capsules.first)
    return contact_at(ray, hit, load(spheres + hit.sphere));
  const TracedCapsule capsule = capsules[hit.sphere];
  Point center{capsule.start, splat(0)};
  first_sphere(capsule, ray, center);
  Contact contact = contact_at(seen_from_anchor(center, ray), hit, {center.anchor, capsule.radius});
  contact.point.offset += center.offset;
  return contact;
}

/// Where a ray that heads into the sphere from `contact` comes to its surface again.
SPHERELAB_FN Contact contact_across(const Contact& contact, const Ray& ray) {
  const Vec3 outward = fma(ray.direction, ray.chord, contact.normal * contact.facing_size);
  return {{ray.origin.anchor, fma(ray.direction, ray.chord, ray.origin.offset)},
          normalize(-outward),
          contact.sphere,
          contact.radius,
          -abs(contact.radius)};
}

}  // namespace spherelab::kernel
