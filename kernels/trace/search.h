#pragma once

#include "kernels/traits.h"

// What the searches of loose spheres, a grid and a tree have in common.

namespace spherelab::kernel {

enum class Search { kNearest, kAny };

/// Rounding lets a ray hit a sphere that it passes by a few ulps of the coordinates involved.
/// Spheres and rays are each widened by this fraction of their own coordinates, so that no hit is
/// culled which testing every sphere would find.
constexpr float kRoundingMargin = 0x1p-20f;

/// A ray's origin as one vector, and how far that may be from where the sphere test has it.
struct BlurredOrigin {
  Vec3 position;
  float blur;
};

SPHERELAB_FN BlurredOrigin origin_from(Vec3 reference, const Ray& ray) {
  const Vec3 anchor = ray.origin.anchor - reference;
  return {anchor + ray.origin.offset,
          kRoundingMargin * (sum_of_magnitudes(anchor) + sum_of_magnitudes(ray.origin.offset))};
}

/// `direction` with no zero in it. Its reciprocals stay finite, and so never make a NaN.
SPHERELAB_FN Vec3 off_axis(Vec3 direction) {
  const Vec3 size = native_max(abs(direction), splat(0x1p-64f));
  return {copysign(size.x, direction.x), copysign(size.y, direction.y),
          copysign(size.z, direction.z)};
}

SPHERELAB_FN Vec3 reciprocal(Vec3 a) { return {1.0f / a.x, 1.0f / a.y, 1.0f / a.z}; }

/// One ray's search, and its best answer so far.
template <Search kSearch>
struct Query {
  const Sphere* spheres;
  const Ray& ray;
  uint32 ignored;  ///< The light that a shadow ray goes to, or kNoSphere.
  Hit& hit;
  uint32& tests;  ///< Counts cells, nodes and spheres. Where nobody reads it, it costs nothing.

  SPHERELAB_FN bool is_answered() const { return kSearch == Search::kAny && hit.found(); }

  SPHERELAB_FN void test(uint32 index) const {
    const Approach line = approach(load(spheres + index), ray);
    weigh(line, line.may_hit(), index);
  }

  /// The sphere that the ray starts on is left to its chord.
  template <class Line>
  SPHERELAB_FN void weigh(const Line& line, bool may_hit, uint32 index) const {
    ++tests;
    const bool can_ignore = kSearch == Search::kAny && may_have(Feature::kLights);
    if (both(may_hit, both(index != ray.from, !can_ignore || index != ignored))) {
      hit.consider(line.distance(), index);
    }
  }
};

}  // namespace spherelab::kernel
