#pragma once

#include "kernels/math/transcendental.h"

// Maps from uniform points of the unit square to uniform points of other shapes.

namespace spherelab::kernel {

SPHERELAB_FN Vec2 in_unit_disk(Vec2 u) {
  const float radius = sqrt(u.x);
  const Vec2 around = on_unit_circle(u.y - 0.5f);
  return {radius * around.x, radius * around.y};
}

/// A point of the unit sphere within `height` of its +z pole.
SPHERELAB_FN Vec3 on_spherical_cap(Vec2 u, float height) {
  const float drop = u.x * height;
  const float radius = sqrt(drop * (2.0f - drop));
  const Vec2 around = on_unit_circle(u.y - 0.5f);
  return {radius * around.x, radius * around.y, 1.0f - drop};
}

SPHERELAB_FN Vec3 on_unit_sphere(Vec2 u) { return on_spherical_cap(u, 2.0f); }

/// `axis` pushed by a random unit vector times `spread`, in [0, 1].
/// With a spread of 1 the result has a cosine distribution about `axis`.
SPHERELAB_FN Vec3 perturb(Vec3 axis, float spread, Vec2 u) {
  // Just short of 1, so that the sum is never the zero vector.
  constexpr float kWidestSpread = 0x1.fffep-1f;
  return normalize(fma(on_unit_sphere(u), min(spread, kWidestSpread), axis));
}

}  // namespace spherelab::kernel
