#include "scenes/layout/member.h"

#include <tbb/parallel_sort.h>

#include <algorithm>
#include <array>
#include <tuple>
#include <utility>

#include "kernels/trace/geometry.h"

namespace spherelab {
namespace {

auto surface_of(const Member& m) { return std::tie(m.center.z, m.center.y, m.center.x, m.size); }

}  // namespace

std::vector<Member> distinct_members(std::span<const Sphere> spheres) {
  std::vector<Member> members;
  members.reserve(spheres.size());
  for (const Sphere& sphere : spheres) {
    members.push_back(
        {sphere.center, std::abs(sphere.radius), static_cast<std::uint32_t>(members.size())});
  }
  tbb::parallel_sort(members, [](const Member& a, const Member& b) {
    return surface_of(a) == surface_of(b) ? a.index < b.index : surface_of(a) < surface_of(b);
  });
  const auto are_twins = [](const Member& a, const Member& b) {
    return surface_of(a) == surface_of(b);
  };
  members.erase(std::unique(members.begin(), members.end(), are_twins), members.end());
  return members;
}

std::vector<Member> take_loose(std::vector<Member>& members) {
  if (members.size() <= kernel::kMaxLooseSpheres) return std::exchange(members, {});

  // A giant is one of the few largest that dwarfs all the rest.
  constexpr float kGiantRatio = 64;
  std::array<Member, kernel::kMaxLooseSpheres + 1> largest{};
  std::partial_sort_copy(members.begin(), members.end(), largest.begin(), largest.end(),
                         [](const Member& a, const Member& b) { return a.size > b.size; });
  const auto is_giant = [&](const Member& m) {
    return m.size >= kGiantRatio * largest.back().size;
  };
  std::erase_if(members, is_giant);
  return {largest.begin(), std::find_if_not(largest.begin(), largest.end(), is_giant)};
}

}  // namespace spherelab
