#pragma once

#include "kernels/trace/box.h"
#include "kernels/trace/sphere.h"

// The layout of the bounding volume hierarchy: a binary tree with a few primitives a leaf.

namespace spherelab::kernel {

/// A node's index, the complement of an entry's, or kNoLink.
using Link = int32;

constexpr Link kNoLink = 0x7fffffff;

/// No path from the root has more nodes than this, which bounds the traversal stack.
constexpr uint32 kMaxTreeDepth = 95;

/// Marks the entry that ends a leaf.
constexpr uint32 kLastEntry = 1U << 31;

struct alignas(64) Node {
  Box left_box, right_box;
  Link left, right;
  uint32 left_height, right_height;  ///< In nodes. Only the builder reads these.
};

struct Tree {
  const Node* nodes;
  const uint32* entries;  ///< Indices of primitives, leaf by leaf. Null where there is no tree.
  Link root;
  Vec3 origin;  ///< Boxes are relative to this, so margins stay thin far from (0, 0, 0).
};

SPHERELAB_FN Link leaf_link(uint32 entry) { return static_cast<Link>(~entry); }
SPHERELAB_FN uint32 entry_of(Link leaf) { return ~static_cast<uint32>(leaf); }
SPHERELAB_FN bool is_leaf(Link link) { return link < 0; }
SPHERELAB_FN bool is_node(Link link) {
  return static_cast<uint32>(link) < static_cast<uint32>(kNoLink);
}

SPHERELAB_FN Box box_around(const Sphere& sphere, Vec3 tree_origin) {
  const Vec3 center = sphere.center - tree_origin;
  const float radius = abs(sphere.radius);
  const Vec3 reach = splat(radius + kRoundingMargin * (sum_of_magnitudes(center) + radius));
  return {center - reach, center + reach};
}

}  // namespace spherelab::kernel
