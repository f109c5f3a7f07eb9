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
/// With a spread of 1 the result has a cosine distribution about `axis`, with no more noise than a
/// polar or concentric map gives.
SPHERELAB_FN Vec3 perturb(Vec3 axis, float spread, Vec2 u) {
  // Just short of 1, so that the sum is never the zero vector.
  constexpr float kWidestSpread = 0x1.fffep-1f;
  return normalize(fma(on_unit_sphere(u), min(spread, kWidestSpread), axis));
}

/// The same distribution about +z, for a `spread` well below 1. `perturb` covers its cone twice,
/// which doubles every shadow's edge in the square; this covers it once.
SPHERELAB_FN Vec3 perturbed_pole(float spread, Vec2 u) {
  // The squared sine s solves (1 - s) (1 - s / spread^2) = (1 - u.x)^2.
  const float middle = 0.5f * fma(spread, spread, 1.0f);
  const float product = square(spread) * u.x * (2.0f - u.x);
  const float sine_squared = max(middle - sqrt(square(middle) - product), 0.0f);
  const Vec2 aside = in_unit_disk({sine_squared, u.y});
  return {aside.x, aside.y, sqrt(1.0f - sine_squared)};
}

}  // namespace spherelab::kernel
