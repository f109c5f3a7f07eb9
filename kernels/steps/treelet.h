#pragma once

#include "kernels/trace/tree.h"

namespace spherelab::kernel {

/// What a parent knows of a child.
struct Subtree {
  Box box;
  Link link;
  uint32 height;
};

SPHERELAB_FN Subtree left_of(const Node& node) {
  return {node.left_box, node.left, node.left_height};
}
SPHERELAB_FN Subtree right_of(const Node& node) {
  return {node.right_box, node.right, node.right_height};
}

SPHERELAB_FN Box merged(const Box& a, const Box& b) {
  return {native_min(a.low, b.low), native_max(a.high, b.high)};
}

SPHERELAB_FN Subtree joined(const Subtree& left, const Subtree& right, Link node) {
  return {merged(left.box, right.box), node,
          1 + (left.height > right.height ? left.height : right.height)};
}

/// In proportion to the chance that a ray meets it.
SPHERELAB_FN float half_area(const Box& box) {
  const Vec3 side = box.high - box.low;
  return fma(side.x, side.y + side.z, side.y * side.z);
}

/// The few largest nodes of a subtree, and the subtrees that hang from them. Domingues and
/// Pedrini, "Bounding Volume Hierarchy Optimization through Agglomerative Treelet Restructuring",
/// 2015.
class Treelet {
 public:
  static constexpr uint32 kMostParts = 6;

  SPHERELAB_FN Treelet(Node* nodes, const Subtree& root) : nodes_(nodes), root_(root) {
    parts_[0] = root;
    while (count_ < kMostParts && open_largest_part()) {
    }
  }

  /// Joins the parts anew, the closest first, and keeps that if its nodes have less area.
  SPHERELAB_FN Subtree improve() {
    Node rebuilt[kMostParts - 1];
    const uint32 node_count = count_ - 1;
    float area = 0;
    while (count_ > 1) {
      uint32 left = 0;
      uint32 right = 1;
      area += closest_pair(left, right);
      const Subtree a = parts_[left];
      const Subtree b = parts_[right];
      parts_[right] = parts_[--count_];
      rebuilt[count_ - 1] = {a.box, b.box, a.link, b.link, a.height, b.height};
      parts_[left] = joined(a, b, opened_[count_ - 1]);
    }
    if (!(area < area_)) return root_;
    for (uint32 i = 0; i < node_count; ++i) nodes_[opened_[i]] = rebuilt[i];
    return parts_[0];
  }

 private:
  SPHERELAB_FN bool open_largest_part() {
    uint32 largest = 0;
    float area = -1;
    for (uint32 i = 0; i < count_; ++i) {
      if (!is_node(parts_[i].link) || half_area(parts_[i].box) <= area) continue;
      largest = i;
      area = half_area(parts_[i].box);
    }
    if (area < 0) return false;
    const Node node = nodes_[parts_[largest].link];
    opened_[count_ - 1] = parts_[largest].link;
    area_ += area;
    parts_[largest] = left_of(node);
    parts_[count_++] = right_of(node);
    return true;
  }

  /// Returns the area of the pair's box.
  SPHERELAB_FN float closest_pair(uint32& left, uint32& right) const {
    float least = kLargestFloat;
    for (uint32 j = 1; j < count_; ++j) {
      for (uint32 i = 0; i < j; ++i) {
        const float area = half_area(merged(parts_[i].box, parts_[j].box));
        if (area >= least) continue;
        least = area;
        left = i;
        right = j;
      }
    }
    return least;
  }

  Node* nodes_;
  Subtree root_;
  Subtree parts_[kMostParts];
  Link opened_[kMostParts - 1];
  uint32 count_ = 1;  ///< Of parts.
  float area_ = 0;    ///< Of the opened nodes.
};

}  // namespace spherelab::kernel
