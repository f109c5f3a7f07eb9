#pragma once

#include "kernels/steps/morton.h"
#include "kernels/steps/treelet.h"

// The steps that build a tree over spheres in Morton order.

namespace spherelab::kernel {

struct ListMembers {
  Bulk bulk;
  Member* members;

  SPHERELAB_FN void operator()(Share share) const {
    for (const uint32 i : share) {
      const Member member = bulk[i];
      // The sum has no -0, which Morton order would tell from 0.
      members[i] = {member.center + splat(0), member.size, i};
    }
  }
};

/// Marks with 1 the sorted members that become leaves: not loose spheres, nor later twins.
struct MarkLeaves {
  Bulk bulk;
  const Member* members;
  uint32* marks;

  SPHERELAB_FN void operator()(Share share) const {
    for (const uint32 i : share) {
      marks[i] =
          bulk.holds(members[i]) && (i == 0 || !are_twins(members[i], members[i - 1])) ? 1 : 0;
    }
  }
};

struct GatherLeaves {
  const Member* members;
  const uint32* places;  ///< The number of marks before each member, and then in all.
  Member* leaves;

  SPHERELAB_FN void operator()(Share share) const {
    for (const uint32 i : share) {
      if (places[i + 1] != places[i]) leaves[places[i]] = members[i];
    }
  }
};

/// Node i joins the run of leaves that ends at i with the run that begins at i + 1. A thread climbs
/// from each leaf, and of the two that reach a node, the second goes on.
/// Apetrei, "Fast and Simple Agglomerative LBVH Construction", 2014.
struct JoinLeaves {
  /// Smaller subtrees gain little, and would take most of the time.
  static constexpr uint32 kWorthImproving = 31;

  const Member* leaves;
  uint32 count;
  Vec3 origin;
  bool balanced;     ///< Halves each run, in place of parting it where its members do.
  uint32* meetings;  ///< For each node: 0, then 1 + the outer end of the first run to arrive.
  Node* nodes;
  Subtree* root;

  SPHERELAB_FN void operator()(Share share) const {
    for (const uint32 i : share) climb_from(i);
  }

  SPHERELAB_FN void climb_from(uint32 leaf) const {
    const Member member = leaves[leaf];
    Subtree own{box_around({member.center, member.size}, origin), leaf_link(member.index), 0};
    uint32 first = leaf;
    uint32 last = leaf;
    while (first > 0 || last < count - 1) {
      const bool is_left =
          first == 0 || (last < count - 1 && gap_after(last) < gap_after(first - 1));
      const uint32 parent = is_left ? last : first - 1;
      Node& node = nodes[parent];
      (is_left ? node.left_box : node.right_box) = own.box;
      (is_left ? node.left : node.right) = own.link;
      (is_left ? node.left_height : node.right_height) = own.height;
      const uint32 other = atomic_exchange(meetings + parent, 1 + (is_left ? first : last));
      if (other == 0) return;
      (is_left ? last : first) = other - 1;
      own = joined(left_of(node), right_of(node), static_cast<Link>(parent));
      if (!balanced && last - first >= kWorthImproving) own = Treelet(nodes, own).improve();
    }
    *root = own;
  }

  SPHERELAB_FN uint32 gap_after(uint32 leaf) const {
    return balanced ? leaf ^ (leaf + 1) : separation(leaves[leaf], leaves[leaf + 1]);
  }
};

}  // namespace spherelab::kernel
