#include "scenes/layout/tree_builder.h"

#include <algorithm>
#include <array>
#include <bit>
#include <optional>

#include "scenes/parallel.h"

namespace spherelab {
namespace {

using kernel::Box;
using kernel::Link;
using Axis = float Vec3::*;

constexpr Box kEmptyBox{{HUGE_VALF, HUGE_VALF, HUGE_VALF}, {-HUGE_VALF, -HUGE_VALF, -HUGE_VALF}};
constexpr std::array<Axis, 3> kAxes{&Vec3::x, &Vec3::y, &Vec3::z};
constexpr std::size_t kMostBins = 16;

Box merged(const Box& a, const Box& b) {
  using kernel::max;
  using kernel::min;
  return {{min(a.low.x, b.low.x), min(a.low.y, b.low.y), min(a.low.z, b.low.z)},
          {max(a.high.x, b.high.x), max(a.high.y, b.high.y), max(a.high.z, b.high.z)}};
}

/// Some spheres, as the heuristic sees them.
struct Group {
  Box box = kEmptyBox;
  std::size_t count = 0;

  void add(const Group& other) {
    box = merged(box, other.box);
    count += other.count;
  }

  double cost() const {
    const Vec3d side = widen(box.high - box.low);
    return (side.x * side.y + side.y * side.z + side.z * side.x) * static_cast<double>(count);
  }
};

/// Equal slices of the centres' range along one axis.
struct Binning {
  Axis axis;
  double low;
  double scale;
  std::size_t count;

  std::size_t bin_of(const Member& member) const {
    return std::min(count - 1, static_cast<std::size_t>((member.center.*axis - low) * scale));
  }
};

struct Split {
  Binning binning;
  std::size_t last_left_bin;
  double cost;
};

class TreeBuilder {
 public:
  explicit TreeBuilder(HostTree& tree) : tree_(tree) {}

  struct Subtree {
    Link link;
    Box box;
  };

  /// A subtree of n spheres fills the n - 1 nodes from `first_node`, so threads never meet.
  Subtree build(std::span<Member> members, std::size_t first_node, int levels_left) {
    if (members.size() == 1) return {kernel::leaf_link(members[0].index), box_of(members[0])};
    const std::size_t left_count = partition(members, levels_left);
    Subtree left{};
    Subtree right{};
    const auto build_left = [&] {
      left = build(members.first(left_count), first_node + 1, levels_left - 1);
    };
    const auto build_right = [&] {
      right = build(members.subspan(left_count), first_node + left_count, levels_left - 1);
    };
    constexpr std::size_t kWorthAThread = 2048;
    if (members.size() >= kWorthAThread) {
      parallel_invoke(build_left, build_right);
    } else {
      build_left();
      build_right();
    }
    tree_.nodes[first_node] = {left.box, right.box, left.link, right.link};
    return {static_cast<Link>(first_node), merged(left.box, right.box)};
  }

 private:
  Box box_of(const Member& member) const {
    return kernel::box_around({member.center, member.size}, tree_.origin);
  }

  /// Moves the left child's members to the front and returns how many they are.
  std::size_t partition(std::span<Member> members, int levels_left) const {
    if (members.size() == 2) return 1;
    Box centers = kEmptyBox;
    for (const Member& m : members) centers = merged(centers, {m.center, m.center});

    // Halving always fits in the levels that are left; a lopsided split might not.
    const bool has_spare_level = static_cast<int>(std::bit_width(members.size())) < levels_left;
    if (const auto split = has_spare_level ? cheapest_split(members, centers) : std::nullopt) {
      const auto goes_left = [&](const Member& m) {
        return split->binning.bin_of(m) <= split->last_left_bin;
      };
      return static_cast<std::size_t>(std::partition(members.begin(), members.end(), goes_left) -
                                      members.begin());
    }
    return halve(members, centers);
  }

  std::optional<Split> cheapest_split(std::span<const Member> members, const Box& centers) const {
    std::optional<Split> cheapest;
    const std::size_t count = std::min(kMostBins, members.size());
    for (const Axis axis : kAxes) {
      const double low = centers.low.*axis;
      const double range = centers.high.*axis - low;
      if (range == 0) continue;
      const Split split =
          cheapest_along({axis, low, static_cast<double>(count) / range, count}, members);
      if (!cheapest || split.cost < cheapest->cost) cheapest = split;
    }
    return cheapest;
  }

  Split cheapest_along(const Binning& binning, std::span<const Member> members) const {
    std::array<Group, kMostBins> bins;
    for (const Member& member : members) bins[binning.bin_of(member)].add({box_of(member), 1});

    // The first and last bins hold the extreme centres, so neither side is ever empty.
    std::array<double, kMostBins> right_costs{};
    Group right;
    for (std::size_t bin = binning.count - 1; bin > 0; --bin) {
      right.add(bins[bin]);
      right_costs[bin] = right.cost();
    }
    Split cheapest{binning, 0, HUGE_VAL};
    Group left;
    for (std::size_t bin = 0; bin + 1 < binning.count; ++bin) {
      left.add(bins[bin]);
      const double cost = left.cost() + right_costs[bin + 1];
      if (cost < cheapest.cost) cheapest = {binning, bin, cost};
    }
    return cheapest;
  }

  static std::size_t halve(std::span<Member> members, const Box& centers) {
    const Vec3 range = centers.high - centers.low;
    const Axis longest = *std::max_element(kAxes.begin(), kAxes.end(),
                                           [&](Axis a, Axis b) { return range.*a < range.*b; });
    const std::size_t half = members.size() / 2;
    std::nth_element(members.begin(), members.subspan(half).begin(), members.end(),
                     [&](const Member& a, const Member& b) {
                       return std::pair(a.center.*longest, a.size) <
                              std::pair(b.center.*longest, b.size);
                     });
    return half;
  }

  HostTree& tree_;
};

}  // namespace

HostTree build_tree(std::span<Member> members, Vec3 origin) {
  HostTree tree;
  tree.origin = origin;
  if (members.empty()) return tree;
  tree.nodes.resize(members.size() - 1);
  tree.root = TreeBuilder(tree).build(members, 0, kernel::kMaxTreeDepth).link;
  return tree;
}

}  // namespace spherelab
