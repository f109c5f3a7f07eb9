#pragma once

#include "kernels/trace/search.h"
#include "kernels/trace/tree.h"

namespace spherelab::kernel {

/// A ray prepared for box tests, in which the distance to a plane is one fused multiply-add.
class BoxRay {
 public:
  SPHERELAB_FN BoxRay(const Ray& ray, Vec3 tree_origin)
      : inverse_(reciprocal(off_axis(ray.direction))) {
    const BlurredOrigin origin = origin_from(tree_origin, ray);
    low_shift_ = -(origin.position + splat(origin.blur)) * inverse_;
    high_shift_ = -(origin.position - splat(origin.blur)) * inverse_;
  }

  /// Whether the ray meets `box` within `limit`; `entry` is where.
  SPHERELAB_FN bool meets(const Box& box, float limit, float& entry) const {
    const Vec3 low = fma(box.low, inverse_, low_shift_);
    const Vec3 high = fma(box.high, inverse_, high_shift_);
    entry = latest_or_zero(native_min(low, high));
    return both(is_no_later(entry, native_max(low, high)), entry <= limit);
  }

 private:
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 900
  // Hopper compares three integers at once. Positive floats are ordered as their bits are, and it
  // does not matter which of several negative ones wins.
  SPHERELAB_FN static float latest_or_zero(Vec3 t) {
    return __int_as_float(
        __vimax3_s32_relu(__float_as_int(t.x), __float_as_int(t.y), __float_as_int(t.z)));
  }
  SPHERELAB_FN static bool is_no_later(float entry, Vec3 t) {
    return __float_as_int(entry) <=
           __vimin3_s32(__float_as_int(t.x), __float_as_int(t.y), __float_as_int(t.z));
  }
#else
  SPHERELAB_FN static float latest_or_zero(Vec3 t) { return native_max(native_max(t), 0.0f); }
  SPHERELAB_FN static bool is_no_later(float entry, Vec3 t) { return entry <= native_min(t); }
#endif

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

/// Each turn takes a node, then an entry: the "if-if" of Aila and Laine, "Understanding the
/// Efficiency of Ray Traversal on GPUs", 2009. A sphere is too cheap for lanes to wait at.
template <class Query>
SPHERELAB_FN void search_tree(const Tree& tree, const Query& query) {
  const BoxRay box_ray(query.ray, tree.origin);
  Link stack[kMaxTreeDepth + 1];
  Link* top = stack;
  *top = kNoLink;
  Link link = tree.root;
  while (link != kNoLink) {
    if (is_node(link)) {
      ++query.tests;
      link = descend(load(tree.nodes + link), box_ray, query.hit.distance, top);
    }
    if (is_leaf(link)) {
      const uint32 entry = load(tree.entries + entry_of(link));
      query.test(entry & ~kLastEntry);
      link = entry >= kLastEntry ? *top-- : leaf_link(entry_of(link) + 1);
      if (query.is_answered()) link = kNoLink;
    }
  }
}

}  // namespace spherelab::kernel
