#pragma once

#include "kernels/steps/morton.h"

// The steps that build a tree over members in Morton order.

namespace spherelab::kernel {

struct ListMembers {
  Bulk bulk;
  Reach left_out;  ///< The grid's, or one with nothing in it.
  uint32* count;
  Member* members;

  SPHERELAB_FN void operator()(Share share) const {
    append(
        share, count, [&](uint32 i) { return bulk.holds(bulk[i]) && left_out.is_stray(bulk[i]); },
        // The sum has no -0, which Morton order would tell from 0.
        [&](uint32 i, uint32 at) {
          members[at] = {bulk[i].center + splat(0), bulk[i].size, i};
        });
  }
};

/// Marks with 1 the sorted members that are not later twins.
struct MarkFirstTwins {
  Bulk bulk;
  const Member* members;
  uint32* marks;

  SPHERELAB_FN void operator()(Share share) const {
    for (const uint32 i : share) {
      marks[i] =
          i > 0 && !bulk.is_ball(members[i]) && are_twins(members[i], members[i - 1]) ? 0 : 1;
    }
  }
};

struct GatherMembers {
  const Member* members;
  const uint32* places;  ///< The number of marks before each member, and then in all.
  Member* marked;

  SPHERELAB_FN void operator()(Share share) const {
    for (const uint32 i : share) {
      if (places[i + 1] != places[i]) marked[places[i]] = members[i];
    }
  }
};

/// Marks with 1 the members that begin a leaf. Leaves are the largest subtrees with no more than
/// `most` members.
struct MarkLeaves {
  const Member* members;
  uint32 count, most;
  uint32* marks;

  SPHERELAB_FN void operator()(Share share) const {
    for (const uint32 i : share) marks[i] = i == 0 || members_around(i) > most ? 1 : 0;
  }

  /// Of the subtree that parts just before `member`, counted only as far as matters.
  SPHERELAB_FN uint32 members_around(uint32 member) const {
    const auto gap_before = [&](uint32 i) { return separation(members[i - 1], members[i]); };
    const uint32 gap = gap_before(member);
    uint32 first = member - 1;
    uint32 end = member + 1;
    while (end - first <= most && first > 0 && gap_before(first) < gap) --first;
    while (end - first <= most && end < count && gap_before(end) < gap) ++end;
    return end - first;
  }
};

struct FillLeaves {
  const Member* members;
  const uint32* places;  ///< The number of leaves begun before each member, and then in all.
  uint32 count;
  uint32* starts;  ///< Each leaf's first member, and then `count`.
  uint32* entries;

  SPHERELAB_FN void operator()(Share share) const {
    for (const uint32 i : share) {
      const bool is_last = i + 1 == count || places[i + 2] != places[i + 1];
      entries[i] = members[i].index | (is_last ? kLastEntry : 0);
      if (is_last) starts[places[i + 1]] = i + 1;
      if (i == 0) starts[0] = 0;
    }
  }
};

/// What a parent knows of a child.
struct Subtree {
  Box box;
  Link link;
  uint32 height;
};

/// Node i joins the run of leaves that ends at i with the run that begins at i + 1. A thread climbs
/// from each leaf, and of the two that reach a node, the second goes on.
/// Apetrei, "Fast and Simple Agglomerative LBVH Construction", 2014.
struct JoinLeaves {
  const Member* members;
  const uint32* starts;
  uint32 count;  ///< Of leaves.
  Vec3 origin;
  bool balanced;     ///< Halves each run, in place of parting it where its members do.
  uint32* meetings;  ///< For each node: 0, then 1 + the outer end of the first run to arrive.
  Node* nodes;
  Subtree* root;

  SPHERELAB_FN void operator()(Share share) const {
    for (const uint32 i : share) climb_from(i);
  }

  SPHERELAB_FN void climb_from(uint32 leaf) const {
    Subtree own{members[starts[leaf]].bounds(origin), leaf_link(starts[leaf]), 0};
    for (uint32 i = starts[leaf] + 1; i < starts[leaf + 1]; ++i) {
      own.box = merged(own.box, members[i].bounds(origin));
    }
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
      const uint32 height =
          node.left_height > node.right_height ? node.left_height : node.right_height;
      own = {merged(node.left_box, node.right_box), static_cast<Link>(parent), height + 1};
    }
    *root = own;
  }

  SPHERELAB_FN uint32 gap_after(uint32 leaf) const {
    const uint32 next = starts[leaf + 1];
    return balanced ? leaf ^ (leaf + 1) : separation(members[next - 1], members[next]);
  }
};

}  // namespace spherelab::kernel
