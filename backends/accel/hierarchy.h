#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "scenes/model/scene.h"

namespace spherelab {

/// A binary BVH with one sphere a leaf, built on the host, for the few spheres that shine or that
/// are glass.
struct Hierarchy {
  struct Item {
    Sphere sphere;
    double weight;  ///< Heavy items are kept in small boxes.
  };

  struct Node {
    Bounds bounds;  ///< From `origin`.
    double weight;
    std::uint32_t first, count;  ///< Its part of `order`.

    /// Its own and those below it, which follow it.
    std::uint32_t nodes() const { return 2 * count - 1; }
  };

  /// There must be at least one item.
  explicit Hierarchy(std::span<const Item> items);

  Vec3 origin;                       ///< A centre, so that moving the scene moves no box.
  std::vector<Node> nodes;           ///< Depth first.
  std::vector<std::uint32_t> order;  ///< The item in each leaf.
};

/// The spheres whose material is `wanted`, in order, but for those that an earlier twin hides.
std::vector<std::uint32_t> visible_spheres(const Scene& scene, bool (*wanted)(const Material&));

}  // namespace spherelab
