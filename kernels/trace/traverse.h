#pragma once

#include "kernels/trace/tree.h"

namespace spherelab::kernel {

enum class Search { kNearest, kAny };

/// A ray prepared for box tests, in which the distance to a plane is one fused multiply-add.
class BoxRay {
 public:
  SPHERELAB_FN BoxRay(const Ray& ray, Vec3 tree_origin)
      : inverse_{reciprocal(ray.direction.x), reciprocal(ray.direction.y),
                 reciprocal(ray.direction.z)} {
    const Vec3 anchor = ray.origin.anchor - tree_origin;
    const Vec3 origin = anchor + ray.origin.offset;
    const Vec3 margin =
        splat(kBoxMargin * (sum_of_magnitudes(anchor) + sum_of_magnitudes(ray.origin.offset)));
    low_shift_ = -(origin + margin) * inverse_;
    high_shift_ = -(origin - margin) * inverse_;
  }

  /// Whether the ray meets `box` within `limit`; `entry` is where.
  SPHERELAB_FN bool meets(const Box& box, float limit, float& entry) const {
    const Vec3 a = planes(box.low, low_shift_);
    const Vec3 b = planes(box.high, high_shift_);
    entry = native_max(native_max(native_min(a.x, b.x), native_min(a.y, b.y)),
                       native_max(native_min(a.z, b.z), 0.0f));
    return entry <= native_min(native_min(native_max(a.x, b.x), native_max(a.y, b.y)),
                               native_min(native_max(a.z, b.z), limit));
  }

 private:
  /// Finite even for a ray parallel to an axis, because infinity would turn into NaN.
  SPHERELAB_FN static float reciprocal(float x) {
    return 1.0f / copysign(native_max(abs(x), 0x1p-64f), x);
  }

  SPHERELAB_FN Vec3 planes(Vec3 corner, Vec3 shift) const {
    return {fma(corner.x, inverse_.x, shift.x), fma(corner.y, inverse_.y, shift.y),
            fma(corner.z, inverse_.z, shift.z)};
  }

  Vec3 inverse_, low_shift_, high_shift_;
};

/// Returns the nearer child of `node` that the ray meets, and stacks the other if it meets both.
/// If it meets neither, the next link comes off the stack.
SPHERELAB_FN Link descend(const Node& node, const BoxRay& ray, float limit, Link*& top) {
  float left_entry, right_entry;
  const bool meets_left = ray.meets(node.left_box, limit, left_entry);
  const bool meets_right = ray.meets(node.right_box, limit, right_entry);
  const bool left_first = meets_left && (!meets_right || left_entry <= right_entry);
  if (meets_left && meets_right) *++top = left_first ? node.right : node.left;
  Link next = left_first ? node.left : node.right;
  if (!meets_left && !meets_right) next = *top--;
  return next;
}

/// Improves `hit` with the tree's spheres, apart from `ignored` and the one the ray starts on.
/// `tests` counts nodes and spheres; where nobody reads it, it costs nothing.
/// The two inner loops keep a warp's lanes on the same kind of step: Aila and Laine,
/// "Understanding the Efficiency of Ray Traversal on GPUs", 2009.
template <Search kSearch>
SPHERELAB_FN void traverse(const Tree& tree, const Sphere* spheres, const Ray& ray, uint32 ignored,
                           Hit& hit, uint32& tests) {
  const BoxRay box_ray(ray, tree.origin);
  Link stack[kMaxTreeDepth + 1];
  Link* top = stack;
  *top = kNoLink;
  Link link = tree.root;
  while (link != kNoLink) {
    for (; is_node(link); ++tests)
      link = descend(load(tree.nodes + link), box_ray, hit.distance, top);
    for (; is_leaf(link); link = *top--) {
      const uint32 index = sphere_of(link);
      if (index == ray.from || index == ignored) continue;
      ++tests;
      const Approach line = approach(load(spheres + index), ray);
      if (!line.may_hit()) continue;
      hit.consider(line.distance(), index);
      if (kSearch == Search::kAny && hit.found()) return;
    }
  }
}

}  // namespace spherelab::kernel
