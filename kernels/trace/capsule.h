#pragma once

#include "kernels/trace/sphere.h"

// A capsule is a sphere swept along a line. A ray enters it where it enters one of those spheres,
// so the sphere's test, and its precision, serve for both. It is solid: no ray meets it from
// within.

namespace spherelab::kernel {

struct alignas(16) TracedCapsule {
  Vec3 start;
  float radius;
  Vec3 axis;  ///< Unit length, or 0 if the ends are one point.
  float length;
  Vec3 end;
  uint32 index;  ///< What a Hit calls it.
};

/// Grids, trees and tiles hold a capsule as the ball around it, which follows the scene's spheres
/// in their array. A long one has further balls after all those, each around a piece of it.
struct Capsules {
  const TracedCapsule* list = nullptr;  ///< One for each ball.
  uint32 first = kNoSphere;             ///< The first ball's index.

  SPHERELAB_FN bool exist() const { return list != nullptr; }
  SPHERELAB_FN bool have(uint32 index) const { return exist() && index >= first; }
  SPHERELAB_FN TracedCapsule operator[](uint32 index) const { return load(list + (index - first)); }
};

SPHERELAB_FN Vec3 vector_product(Vec3 a, Vec3 b) {
  return {fma(a.y, b.z, -a.z * b.y), fma(a.z, b.x, -a.x * b.z), fma(a.x, b.y, -a.y * b.x)};
}

/// Finds the centre of the first of the capsule's spheres that the ray's line enters. Returns false
/// if it passes wide of the axis. An error along the axis only moves the hit by its square.
SPHERELAB_FN bool first_sphere(const TracedCapsule& capsule, const Ray& ray, Point& center) {
  const Vec3 to_start = vector_to(capsule.start, ray.origin);
  const Vec3 aside = fma(ray.direction, -dot(to_start, ray.direction), to_start);
  const Vec3 across = vector_product(ray.direction, capsule.axis);
  const float sine_squared = max(length_squared(across), 0x1p-40f);
  const float room = fma(square(capsule.radius), sine_squared, -square(dot(aside, across)));
  if (!(room >= 0)) return false;

  const float cosine = dot(capsule.axis, ray.direction);
  const float along =
      -fma(cosine, sqrt(room), dot(aside, vector_product(across, ray.direction))) / sine_squared;
  // An end is exact, so an atom that is as large as its bond ties with the cap, and wins.
  center = along >= capsule.length ? Point{capsule.end, splat(0)}
                                   : Point{capsule.start, capsule.axis * max(along, 0.0f)};
  return true;
}

/// The same ray, in the space where `point` is at its anchor.
SPHERELAB_FN Ray seen_from_anchor(const Point& point, Ray ray) {
  ray.origin.offset = ray.origin.offset - point.offset;
  return ray;
}

/// Not positive if the ray does not enter it.
SPHERELAB_SELDOM_FN float entry_distance(TracedCapsule capsule, Ray ray) {
  Point center{};
  if (!first_sphere(capsule, ray, center)) return 0;
  const Approach line = approach({center.anchor, capsule.radius}, seen_from_anchor(center, ray));
  // At a shallow angle the ray only grazes that sphere, and rounding must not make it miss.
  const float slack = 0.5f * kRoundingMargin * capsule.radius * (line.along + capsule.length);
  const bool enters = line.half_chord_squared >= -slack;
  return enters ? line.along - sqrt(max(line.half_chord_squared, 0.0f)) : 0;
}

}  // namespace spherelab::kernel
