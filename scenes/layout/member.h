#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "scenes/scene.h"

namespace spherelab {

/// A sphere with its index in the scene, for sorting.
struct Member {
  Vec3 center;
  float size;  ///< The radius without its sign.
  std::uint32_t index;
};

/// The spheres that can be seen: of several with the same surface, only the first. A later twin
/// loses every tie, so all it could do is shadow the rays that leave the first.
std::vector<Member> distinct_members(std::span<const Sphere> spheres);

/// Removes from `members`, and returns, those that are better kept out of the tree.
std::vector<Member> take_loose(std::vector<Member>& members);

}  // namespace spherelab
