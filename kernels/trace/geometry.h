#pragma once

#include "kernels/trace/traverse.h"

namespace spherelab::kernel {

constexpr uint32 kMaxLooseSpheres = 16;

/// A sphere outside the tree, which every ray tests: all of a tiny scene, and any scene's giants.
struct LooseSphere {
  Sphere sphere;
  HugeSphere huge;  ///< The same sphere, for those from `first_huge` on.
  uint32 index;
};

/// What rays can hit. No two spheres in the tree and the loose list share a surface.
struct Geometry {
  const Sphere* spheres;  ///< All of them, in the scene's order.
  Tree tree;
  Vec3 pivot;  ///< What each HugeSphere is relative to.
  uint32 first_huge;
  uint32 loose_count;
  LooseSphere loose[kMaxLooseSpheres];
};

/// The nearest, or any, sphere other than `ignored` that the ray hits within `limit`.
template <Search kSearch>
SPHERELAB_FN Hit find_hit(const Geometry& geometry, const Ray& ray, float limit, uint32 ignored,
                          uint32& tests) {
  Hit hit{limit, kNoSphere};
  tests += geometry.loose_count;
  if (ray.from != ignored) hit.consider(ray.chord, ray.from);

  // Unrolled, these loops outgrow the instruction cache and run slower.
  SPHERELAB_NO_UNROLL
  for (uint32 i = 0; i < geometry.first_huge; ++i) {
    const LooseSphere& loose = geometry.loose[i];
    const Approach line = approach(loose.sphere, ray);
    if (line.may_hit() && loose.index != ray.from && loose.index != ignored) {
      hit.consider(line.distance(), loose.index);
    }
  }

  const Vec3 from_pivot = -vector_to(geometry.pivot, ray.origin);
  SPHERELAB_NO_UNROLL
  for (uint32 i = geometry.first_huge; i < geometry.loose_count; ++i) {
    const LooseSphere& loose = geometry.loose[i];
    if (loose.index == ray.from || loose.index == ignored) continue;
    hit.consider(distance_to(loose.huge, from_pivot, ray.direction), loose.index);
  }

  const bool answered = kSearch == Search::kAny && hit.found();
  if (geometry.tree.root != kNoLink && !answered) {
    traverse<kSearch>(geometry.tree, geometry.spheres, ray, ignored, hit, tests);
  }
  return hit;
}

}  // namespace spherelab::kernel
