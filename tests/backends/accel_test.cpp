#include "backends/accel/accel.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <functional>

#include "backends/accel/lights.h"
#include "backends/device/cpu/host_device.h"
#include "kernels/trace/contact.h"
#include "kernels/trace/geometry.h"
#include "tests/kernels/brute_force.h"
#include "tests/kernels/random_geometry.h"
#include "tests/support/scenes.h"

namespace spherelab::test {
namespace {

using kernel::Hit;
using kernel::IndexKind;
using kernel::kFar;
using kernel::kNoSphere;
using kernel::Ray;
using kernel::Search;

Accel index_of(const std::vector<Sphere>& spheres, AccelChoice choice = AccelChoice::kFastest) {
  Accel index = build_accel(*host_device(), spheres.data(),
                            static_cast<std::uint32_t>(spheres.size()), choice);
  index.geometry.loose.ordinary = (1U << index.geometry.loose.count) - 1;
  return index;
}

template <Search kSearch>
Hit search(const Accel& index, Ray ray, float limit) {
  ray.chord = kernel::kNoChord;
  std::uint32_t tests = 0;
  return kernel::find_hit<kSearch>(index.geometry, index.geometry.index_kind, ray,
                                   {limit, kNoSphere, kernel::kEverySlot}, tests);
}

std::uint32_t depth_of(const kernel::Tree& tree, kernel::Link link) {
  if (!kernel::is_node(link)) return 0;
  return 1 +
         std::max(depth_of(tree, tree.nodes[link].left), depth_of(tree, tree.nodes[link].right));
}

/// Rays that graze a sphere, half of them along an axis, where they also graze its box.
Ray awkward_ray(RandomGeometry& random, const Sphere& sphere, int trial) {
  const double radius = std::abs(sphere.radius);
  const double range = radius * random.log_between(1.5, trial % 5 == 0 ? 1e9 : 1e5);
  const double aside =
      radius * (trial % 3 == 0 ? random.between(0, 1) : random.between(0.99999, 1.00001));
  if (trial % 2 == 0) {
    const Vec3d from =
        widen(sphere.center) + random.direction() * (range + 1e-6 * length(widen(sphere.center)));
    return random.ray_past(narrow(from), sphere.center, aside);
  }
  return {{sphere.center, narrow({aside, 0, range})}, {0, 0, -1}, kNoSphere, kernel::kNoChord};
}

using MakeSphere = std::function<Sphere(RandomGeometry&, int)>;

void expect_same_as_brute_force(const std::vector<Sphere>& spheres, const Accel& index) {
  RandomGeometry random;
  int hits = 0;
  for (int trial = 0; trial < 12000; ++trial) {
    Ray ray = awkward_ray(random, spheres[static_cast<std::size_t>(trial) % spheres.size()], trial);
    for (int bounce = 0; bounce < 2; ++bounce) {
      const Hit expected = brute_force(spheres, ray);
      const Hit found = search<Search::kNearest>(index, ray, kFar);
      ASSERT_EQ(std::pair(found.sphere, found.distance),
                std::pair(expected.sphere, expected.distance))
          << "trial " << trial << ", bounce " << bounce;
      if (!found.found()) break;
      ++hits;
      ASSERT_TRUE(search<Search::kAny>(index, ray, found.distance).found());
      ASSERT_FALSE(search<Search::kAny>(index, ray, std::nextafter(found.distance, 0.0f)).found());
      ray = contact_at(ray, found, spheres[found.sphere]).ray_towards(narrow(random.direction()));
    }
  }
  EXPECT_GT(hits, 6000);
}

/// Of a tree, and of the index that is `chosen` for these spheres.
void expect_same_as_brute_force(IndexKind chosen, const MakeSphere& make) {
  RandomGeometry random;
  std::vector<Sphere> spheres(299);
  for (std::size_t i = 0; i < spheres.size(); ++i) spheres[i] = make(random, static_cast<int>(i));
  ASSERT_EQ(index_of(spheres).geometry.index_kind, chosen);
  expect_same_as_brute_force(spheres, index_of(spheres));
  if (chosen != IndexKind::kTree)
    expect_same_as_brute_force(spheres, index_of(spheres, AccelChoice::kBvh));
}

Sphere sphere_at(Vec3d center, double radius) {
  return {narrow(center), static_cast<float>(radius)};
}

TEST(AgainstBruteForce, Scattered) {
  expect_same_as_brute_force(IndexKind::kGrid,
                             [](auto& random, int) { return sphere_at(random.in_cube(20), 1); });
}

TEST(AgainstBruteForce, OverlappingAndHollow) {
  expect_same_as_brute_force(IndexKind::kTree, [](auto& random, int i) {
    return sphere_at(random.in_cube(0.01), i % 2 == 0 ? 1 : -1);
  });
}

TEST(AgainstBruteForce, TouchingInALattice) {
  expect_same_as_brute_force(IndexKind::kGrid, [](auto&, int i) {
    const std::div_t place = std::div(i, 7);
    return sphere_at({1.0 * place.rem, 1.0 * (place.quot % 7), std::floor(place.quot / 7.0)}, 0.5);
  });
}

TEST(AgainstBruteForce, FarFromTheOrigin) {
  expect_same_as_brute_force(IndexKind::kGrid, [](auto& random, int) {
    return sphere_at(random.in_cube(20) + Vec3d{1e6, -3e6, 2e6}, 1);
  });
}

TEST(AgainstBruteForce, RadiiOverThirteenDecades) {
  expect_same_as_brute_force(IndexKind::kGrid, [](auto& random, int) {
    const double radius = random.log_between(1e-6, 1e7);
    return sphere_at(random.in_cube(10 * radius), radius);
  });
}

TEST(AgainstBruteForce, Concentric) {
  expect_same_as_brute_force(IndexKind::kTree, [](auto&, int i) {
    return sphere_at({1, 2, 3}, 1 + i * 0x1p-23);
  });
}

TEST(AgainstBruteForce, InAPlaneWithAFewLargeOnes) {
  expect_same_as_brute_force(IndexKind::kGrid, [](auto& random, int i) {
    return sphere_at({random.between(-20, 20), 0, random.between(-20, 20)}, i < 5 ? 9 : 0.5);
  });
}

TEST(AgainstBruteForce, WithAFewFarAway) {
  expect_same_as_brute_force(IndexKind::kGrid, [](auto& random, int i) {
    return sphere_at(random.in_cube(i % 50 == 7 ? random.log_between(100, 1e12) : 20), 1);
  });
}

TEST(AgainstBruteForce, DenseInTheMiddleAndThinningOut) {
  expect_same_as_brute_force(IndexKind::kGrid, [](auto& random, int) {
    return sphere_at(random.direction() * random.log_between(3, 3000), 0.5);
  });
}

TEST(AgainstBruteForce, ManyLargeAmongSmall) {
  expect_same_as_brute_force(IndexKind::kGrid, [](auto& random, int i) {
    return sphere_at(random.in_cube(30), i < 40 ? random.between(2, 15) : 0.5);
  });
}

TEST(AgainstBruteForce, InTwoDistantClusters) {
  RandomGeometry random;
  std::vector<Sphere> spheres(1500);
  for (std::size_t i = 0; i < spheres.size(); ++i)
    spheres[i] = sphere_at(random.in_cube(10) + Vec3d{i % 2 == 0 ? 0 : 1e6, 0, 0}, 0.5);
  const Accel index = index_of(spheres);
  ASSERT_EQ(index.geometry.index_kind, IndexKind::kGrid);
  ASSERT_NE(index.geometry.tree.entries, nullptr);
  expect_same_as_brute_force(spheres, index);
}

/// Every split takes one sphere off, over this many doublings of distance.
std::vector<Sphere> spiral(int octaves) {
  std::vector<Sphere> spheres;
  for (int exponent = 0; exponent < octaves; ++exponent) {
    for (const Vec3d axis : {Vec3d{1, 0, 0}, Vec3d{0, 1, 0}, Vec3d{0, 0, 1}}) {
      const double size = std::ldexp(1, exponent - octaves / 2);
      spheres.push_back(sphere_at(axis * size, size / 8));
      spheres.push_back(sphere_at(axis * -size, size / 8));
    }
  }
  return spheres;
}

TEST(Tree, StaysWithinTheStackWhenEverySplitIsLopsided) {
  std::uint32_t deepest = 0;
  for (int octaves = 10; octaves <= 94; octaves += 2) {
    const Accel index = index_of(spiral(octaves), AccelChoice::kBvh);
    deepest = std::max(deepest, depth_of(index.geometry.tree, index.geometry.tree.root));
  }
  EXPECT_LE(deepest, kernel::kMaxTreeDepth);
  EXPECT_GE(deepest, kernel::kMaxTreeDepth - 12) << "the limit was never tested";
  const std::vector<Sphere> spheres = spiral(94);
  expect_same_as_brute_force(spheres, index_of(spheres));
}

TEST(Tree, KeepsOnlyTheFirstOfCoincidentSpheres) {
  std::vector<Sphere> spheres(100000, {{0, 2, 3}, 4});
  spheres[0].radius = 5;
  spheres[9] = {{-0.0f, 2, 3}, -4};
  const Accel index = index_of(spheres);
  const kernel::uint32* const entries = index.geometry.tree.entries;
  EXPECT_EQ(std::pair(entries[0], entries[1]), std::pair(1U, kernel::kLastEntry));
}

TEST(Accel, IsAGridUnlessTheSpheresOverlapDeeply) {
  const auto kind_of = [](const char* name) {
    return index_of(load_scene(name).spheres).geometry.index_kind;
  };
  for (const char* name : {"weekend", "cloud:30", "packing:30", "flake:5", "radii:40", "outlier:30",
                           "dew:30", "impact:30", "stars:30", "riverbed:30"}) {
    EXPECT_EQ(kind_of(name), IndexKind::kGrid) << name;
  }
  EXPECT_EQ(kind_of("overlap:30"), IndexKind::kTree);
  EXPECT_EQ(kind_of("cornell"), IndexKind::kNone);
}

TEST(Accel, LeavesLooseTheFewSpheresThatStandOut) {
  const kernel::LooseSpheres loose = index_of(load_scene("weekend").spheres).geometry.loose;
  EXPECT_EQ(std::vector(loose.indices, loose.indices + loose.count),
            (std::vector<std::uint32_t>{482, 483, 484, 0}));
  EXPECT_EQ(loose.giants, 0b1000);
}

void expect_at_most_64_bytes_each(const std::vector<Sphere>& spheres) {
  const std::size_t own_bytes = spheres.size() * (sizeof(Sphere) + sizeof(Surface));
  EXPECT_LE(index_of(spheres).bytes + own_bytes, 64 * spheres.size());
}

TEST(Accel, LeavesASphereAtMost64BytesWhateverTheShape) {
  for (const char* name : {"cloud:60", "overlap:60", "radii:60", "stars:60", "riverbed:60"}) {
    SCOPED_TRACE(name);
    expect_at_most_64_bytes_each(load_scene(name).spheres);
  }
  std::vector<Sphere> apart = load_scene("packing:60").spheres;
  for (std::size_t i = 0; i < apart.size() / 2; ++i) apart[i].center.x += 1e5f;
  expect_at_most_64_bytes_each(apart);
}

TEST(Lighting, LeavesOutALightThatAnEarlierTwinHides) {
  Scene scene;
  const auto dark = scene.add_material(diffuse());
  const auto bright = scene.add_material(diffuse({1, 1, 1}));
  for (const auto& [x, material] :
       {std::pair(0.0f, dark), {0.0f, bright}, {5.0f, bright}, {5.0f, bright}, {5.0f, dark}}) {
    scene.add_sphere({{x, 0, 0}, 1}, {{}, material});
  }
  const Lighting lighting = lighting_of(scene);
  ASSERT_EQ(lighting.lights.size(), 1);
  EXPECT_EQ(lighting.lights[0].sphere, 2);
}

}  // namespace
}  // namespace spherelab::test
