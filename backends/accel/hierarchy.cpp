#include "backends/accel/hierarchy.h"

#include <algorithm>
#include <array>
#include <utility>

#include "support/parallel.h"

namespace spherelab {
namespace {

struct Leaf {
  Vec3d center;
  double radius, weight;
  std::uint32_t item;
};

void add_to(Hierarchy::Node& node, const Leaf& leaf) {
  node.bounds.add(leaf.center, leaf.radius);
  node.weight += leaf.weight;
  ++node.count;
}

/// Moves the leaves of the left child to the front, and returns how many they are. Of some planes
/// across the longest axis, it takes the one that leaves the least weight in large boxes.
std::size_t split_leaves(std::span<Leaf> leaves) {
  constexpr std::size_t kBins = 12;
  Bounds centers;
  for (const Leaf& leaf : leaves) centers.add(leaf.center);
  const Vec3d size = centers.high - centers.low;
  const auto axis = size.x >= std::max(size.y, size.z) ? &Vec3d::x
                    : size.y >= size.z                 ? &Vec3d::y
                                                       : &Vec3d::z;
  if (size.*axis == 0 || leaves.size() == 2) return leaves.size() / 2;
  const auto bin_of = [&](const Leaf& leaf) {
    const double along = (leaf.center.*axis - centers.low.*axis) / size.*axis;
    return std::min(static_cast<std::size_t>(along * kBins), kBins - 1);
  };
  std::array<Hierarchy::Node, kBins> bins{};
  for (const Leaf& leaf : leaves) add_to(bins[bin_of(leaf)], leaf);

  std::array<double, kBins> costs{};  // Of the plane before each bin.
  for (const bool is_left : {true, false}) {
    Hierarchy::Node side{};
    for (std::size_t step = 1; step < kBins; ++step) {
      const Hierarchy::Node& bin = bins[is_left ? step - 1 : kBins - step];
      if (bin.count > 0) {
        side.bounds.add(bin.bounds.low);
        side.bounds.add(bin.bounds.high);
        side.weight += bin.weight;
      }
      const Vec3d diagonal = side.bounds.high - side.bounds.low;
      costs[is_left ? step : kBins - step] += side.weight * dot(diagonal, diagonal);
    }
  }
  const auto plane = std::min_element(costs.begin() + 1, costs.end()) - costs.begin();
  // A stable order is the same with every standard library.
  const auto middle = std::stable_partition(leaves.begin(), leaves.end(), [&](const Leaf& leaf) {
    return std::cmp_less(bin_of(leaf), plane);
  });
  return static_cast<std::size_t>(middle - leaves.begin());
}

void build_below(std::span<Leaf> leaves, std::uint32_t first, std::span<Hierarchy::Node> nodes) {
  constexpr std::size_t kWorthATask = 4096;
  Hierarchy::Node& node = nodes.front();
  node.first = first;
  for (const Leaf& leaf : leaves) add_to(node, leaf);
  if (leaves.size() == 1) return;
  const auto left = static_cast<std::uint32_t>(split_leaves(leaves));
  const auto build_sides = [&](std::size_t begin, std::size_t end) {
    if (begin == 0) build_below(leaves.first(left), first, nodes.subspan(1));
    if (end == 2)
      build_below(leaves.subspan(left), first + left, nodes.subspan(std::size_t{2} * left));
  };
  leaves.size() < kWorthATask ? build_sides(0, 2) : parallel_for(2, 1, build_sides);
}

}  // namespace

Hierarchy::Hierarchy(std::span<const Item> items)
    : origin(items.front().sphere.center), nodes(2 * items.size() - 1) {
  std::vector<Leaf> leaves;
  leaves.reserve(items.size());
  for (const auto& [sphere, weight] : items) {
    leaves.push_back({widen(sphere.center) - widen(origin), std::abs(sphere.radius), weight,
                      static_cast<std::uint32_t>(leaves.size())});
  }
  build_below(leaves, 0, nodes);
  for (const Leaf& leaf : leaves) order.push_back(leaf.item);
}

std::vector<std::uint32_t> visible_spheres(const Scene& scene, bool (*wanted)(const Material&)) {
  if (std::ranges::none_of(scene.materials, wanted)) return {};
  using Shape = std::array<float, 4>;
  const auto shape_of = [&](std::uint32_t index) {
    const auto& [center, radius] = scene.spheres[index];
    return Shape{center.x, center.y, center.z, std::abs(radius)};
  };
  const auto is_wanted = [&](std::uint32_t index) {
    return wanted(scene.materials[scene.surfaces[index].material]);
  };
  std::vector<std::pair<Shape, std::uint32_t>> sorted;
  for (std::uint32_t i = 0; i < scene.spheres.size(); ++i) {
    if (is_wanted(i)) sorted.emplace_back(shape_of(i), i);
  }
  std::sort(sorted.begin(), sorted.end());

  std::vector<bool> is_visible(scene.spheres.size());
  for (std::size_t i = 0; i < sorted.size(); ++i)
    is_visible[sorted[i].second] = i == 0 || sorted[i].first != sorted[i - 1].first;
  std::vector<std::uint32_t> visible;
  for (std::uint32_t i = 0; i < scene.spheres.size() && !sorted.empty(); ++i) {
    if (is_visible[i]) visible.push_back(i);
    if (is_wanted(i)) continue;
    const auto later = std::lower_bound(sorted.begin(), sorted.end(), std::pair(shape_of(i), i));
    if (later != sorted.end() && later->first == shape_of(i)) is_visible[later->second] = false;
  }
  return visible;
}

}  // namespace spherelab
