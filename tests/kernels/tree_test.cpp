#include <gtest/gtest.h>

#include <algorithm>
#include <functional>

#include "kernels/trace/contact.h"
#include "scenes/layout/layout.h"
#include "scenes/statistics.h"
#include "tests/kernels/random_geometry.h"

namespace spherelab::test {
namespace {

using kernel::Hit;
using kernel::kFar;
using kernel::kNoSphere;
using kernel::Ray;
using kernel::Search;

Hit brute_force(const std::vector<Sphere>& spheres, const Ray& ray, float limit) {
  Hit hit{limit, kNoSphere};
  for (std::uint32_t i = 0; i < spheres.size(); ++i) {
    const kernel::Approach line = approach(spheres[i], ray);
    if (i != ray.from && line.may_hit()) hit.consider(line.distance(), i);
  }
  return hit;
}

HostTree tree_over(const std::vector<Sphere>& spheres) {
  std::vector<Member> members = distinct_members(spheres);
  return build_tree(members, typical_center(spheres));
}

template <Search kSearch>
Hit search(const HostTree& tree, const std::vector<Sphere>& spheres, const Ray& ray, float limit) {
  Hit hit{limit, kNoSphere};
  std::uint32_t tests = 0;
  kernel::traverse<kSearch>({tree.nodes.data(), tree.root, tree.origin}, spheres.data(), ray,
                            kNoSphere, hit, tests);
  return hit;
}

int depth_of(const HostTree& tree, kernel::Link link) {
  if (!kernel::is_node(link)) return 0;
  const kernel::Node& node = tree.nodes[static_cast<std::size_t>(link)];
  return 1 + std::max(depth_of(tree, node.left), depth_of(tree, node.right));
}

/// Rays that graze a sphere, half of them along an axis, where they also graze its box.
Ray awkward_ray(RandomGeometry& random, const Sphere& sphere, int trial) {
  const double radius = std::abs(sphere.radius);
  const double range = radius * random.log_between(1.5, 1e5);
  const double aside =
      radius * (trial % 3 == 0 ? random.between(0, 1) : random.between(0.99999, 1.00001));
  if (trial % 2 == 0) {
    const Vec3d from =
        widen(sphere.center) + random.direction() * (range + 1e-6 * length(widen(sphere.center)));
    return random.ray_past(narrow(from), sphere.center, aside);
  }
  return {{sphere.center, narrow({aside, 0, range})}, {0, 0, -1}, kNoSphere, kernel::kMiss};
}

using MakeSphere = std::function<Sphere(RandomGeometry&, int)>;

void expect_same_as_brute_force(const MakeSphere& make) {
  RandomGeometry random;
  std::vector<Sphere> spheres(300);
  for (std::size_t i = 0; i < spheres.size(); ++i) spheres[i] = make(random, static_cast<int>(i));
  const HostTree tree = tree_over(spheres);

  int hits = 0;
  for (int trial = 0; trial < 12000; ++trial) {
    Ray ray = awkward_ray(random, spheres[static_cast<std::size_t>(trial) % 299], trial);
    for (int bounce = 0; bounce < 2; ++bounce) {
      const Hit expected = brute_force(spheres, ray, kFar);
      const Hit found = search<Search::kNearest>(tree, spheres, ray, kFar);
      ASSERT_EQ(std::pair(found.sphere, found.distance),
                std::pair(expected.sphere, expected.distance))
          << "trial " << trial << ", bounce " << bounce;
      if (!found.found()) break;
      ++hits;
      ASSERT_TRUE(search<Search::kAny>(tree, spheres, ray, found.distance).found());
      ASSERT_FALSE(
          search<Search::kAny>(tree, spheres, ray, std::nextafter(found.distance, 0.0f)).found());
      ray = contact_at(ray, found, spheres[found.sphere]).ray_towards(narrow(random.direction()));
    }
  }
  EXPECT_GT(hits, 6000);
}

Sphere sphere_at(Vec3d center, double radius) {
  return {narrow(center), static_cast<float>(radius)};
}

TEST(TreeAgainstBruteForce, Scattered) {
  expect_same_as_brute_force([](auto& random, int) { return sphere_at(random.in_cube(20), 1); });
}

TEST(TreeAgainstBruteForce, OverlappingAndHollow) {
  expect_same_as_brute_force(
      [](auto& random, int i) { return sphere_at(random.in_cube(0.01), i % 2 == 0 ? 1 : -1); });
}

TEST(TreeAgainstBruteForce, TouchingInALattice) {
  expect_same_as_brute_force([](auto&, int i) {
    const std::div_t place = std::div(i, 7);
    return sphere_at({1.0 * place.rem, 1.0 * (place.quot % 7), std::floor(place.quot / 7.0)}, 0.5);
  });
}

TEST(TreeAgainstBruteForce, FarFromTheOrigin) {
  expect_same_as_brute_force([](auto& random, int) {
    return sphere_at(random.in_cube(20) + Vec3d{1e6, -3e6, 2e6}, 1);
  });
}

TEST(TreeAgainstBruteForce, RadiiOverThirteenDecades) {
  expect_same_as_brute_force([](auto& random, int) {
    const double radius = random.log_between(1e-6, 1e7);
    return sphere_at(random.in_cube(10 * radius), radius);
  });
}

TEST(TreeAgainstBruteForce, Concentric) {
  expect_same_as_brute_force([](auto&, int i) { return sphere_at({1, 2, 3}, 1 + i * 0x1p-23); });
}

TEST(Tree, StaysWithinTheStackWhenEverySplitIsLopsided) {
  std::vector<Sphere> spheres;
  for (int exponent = -45; exponent < 48; ++exponent) {
    const double size = std::ldexp(1, exponent);
    for (const Vec3d axis : {Vec3d{1, 0, 0}, Vec3d{0, 1, 0}, Vec3d{0, 0, 1}}) {
      spheres.push_back(sphere_at(axis * size, size / 8));
      spheres.push_back(sphere_at(axis * -size, size / 8));
    }
  }
  const HostTree tree = tree_over(spheres);
  EXPECT_LE(depth_of(tree, tree.root), kernel::kMaxTreeDepth);
  EXPECT_GE(depth_of(tree, tree.root), kernel::kMaxTreeDepth - 1) << "the limit was never tested";
}

TEST(Layout, KeepsOnlyTheFirstOfCoincidentSpheres) {
  std::vector<Sphere> spheres(1000000, {{1, 2, 3}, 4});
  spheres[0].radius = 5;
  spheres[9].radius = -4;
  const std::vector<Member> members = distinct_members(spheres);
  ASSERT_EQ(members.size(), 2);
  EXPECT_EQ(members[0].index, 1);
  EXPECT_EQ(members[1].index, 0);
}

TEST(Layout, KeepsGiantsOutOfTheTree) {
  Scene scene;
  const auto matte = scene.add_material(diffuse());
  for (int i = 0; i < 40; ++i) scene.add_sphere(sphere_at({3.0 * i, 0, 0}, 1 + i % 3), {{}, matte});
  scene.add_sphere({{0, -1001, 0}, 1000}, {{}, matte});
  const Layout layout = lay_out(scene);
  ASSERT_EQ(layout.loose.size(), 1);
  EXPECT_EQ(layout.loose[0].index, 40);
  EXPECT_EQ(layout.tree.nodes.size(), 39);
}

}  // namespace
}  // namespace spherelab::test
