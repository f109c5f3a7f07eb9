#include "backends/accel/tiling.h"

#include <gtest/gtest.h>

#include <algorithm>

#include "backends/device/cpu/host_device.h"
#include "kernels/trace/tile_search.h"
#include "scenes/model/projection.h"
#include "tests/kernels/brute_force.h"
#include "tests/kernels/random_geometry.h"
#include "tests/support/rendering.h"

namespace spherelab::test {
namespace {

Tiling tiling_of(const DeviceScene& device_scene, const Settings& settings,
                 TileChoice choice = TileChoice::kFastest) {
  return build_tiling(*host_device(), device_scene.accel(), project(settings),
                      settings.render.samples, choice);
}

std::uint32_t entry_count(const Tiling& tiling, const Settings& settings) {
  return tiling.lists
      .starts[tiling.lists.tile_at(settings.render.width - 1, settings.render.height - 1) + 1];
}

Scene random_view(RandomGeometry& random, int trial) {
  Scene scene;
  const Vec3d middle = random.in_cube(trial % 4 == 0 ? 1e5 : 1);
  const auto matte = scene.add_material(diffuse());
  for (int i = 0; i < 200; ++i) {
    scene.add_sphere(
        {narrow(middle + random.in_cube(10)), static_cast<float>(random.log_between(0.05, 2))},
        {{}, matte});
  }
  const double distance = random.log_between(1, 1e6);
  scene.settings.render.width = 97;
  scene.settings.render.height = 53;
  scene.settings.camera = {.eye = middle + random.direction() * distance,
                           .target = middle + random.in_cube(0.1),
                           .view = {},
                           .up = random.direction(),
                           .fov = std::min(random.between(200, 1500) / distance, 175.0),
                           .lens_radius = trial % 3 == 1 ? random.log_between(0.01, 3) : 0,
                           .focus_distance = distance * random.between(0.5, 2),
                           .near = trial % 5 == 0 ? distance * random.between(0, 1) : 0,
                           .ortho = trial % 3 == 2};
  return completed(scene);
}

TEST(Tiling, FindsWhatBruteForceDoesFromAnyCamera) {
  RandomGeometry random;
  int hits = 0;
  for (int trial = 0; trial < 120; ++trial) {
    const Scene scene = random_view(random, trial);
    const DeviceScene device_scene(host_device(), scene);
    ASSERT_EQ(device_scene.view().geometry.loose.count, 0);
    const Tiling tiling = tiling_of(device_scene, scene.settings, TileChoice::kWhole);
    const kernel::Camera camera = project(scene.settings);
    for (std::uint32_t i = 0; i < 1500; ++i) {
      // Rays through a pixel's corners are the nearest to other tiles.
      const std::uint32_t x = i * 7 % scene.settings.render.width;
      const std::uint32_t y = i * 5 % scene.settings.render.height;
      const kernel::Ray ray = camera_ray(
          camera, {static_cast<float>(x + i % 2), static_cast<float>(y + i / 2 % 2)}, {i, 0});
      kernel::Hit hit{kernel::kFar, kernel::kNoSphere};
      std::uint32_t tests = 0;
      const kernel::Query<kernel::Search::kNearest> query{scene.spheres.data(), ray,
                                                          kernel::kNoSphere, hit, tests};
      ASSERT_TRUE(search_tile(tiling.lists, tiling.lists.tile_at(x, y), query));
      const kernel::Hit expected = brute_force(scene.spheres, ray);
      ASSERT_EQ(std::pair(hit.sphere, hit.distance), std::pair(expected.sphere, expected.distance))
          << "trial " << trial << ", ray " << i;
      hits += hit.found() ? 1 : 0;
    }
  }
  EXPECT_GT(hits, 30000);
}

TEST(Tiling, IsMadeOnlyForEnoughRays) {
  Scene scene = completed(small_scene("cloud:40", 320, 180, 16));
  const DeviceScene device_scene(host_device(), scene);
  EXPECT_NE(tiling_of(device_scene, scene.settings).lists.starts, nullptr);
  scene.settings.render.width = scene.settings.render.height = 32;
  scene.settings.render.samples = 1;
  EXPECT_EQ(tiling_of(device_scene, scene.settings).lists.starts, nullptr);
}

TEST(Tiling, LeavesOutMostOfWhatIsHidden) {
  const Scene scene = completed(small_scene("packing:50", 320, 180, 16));
  const DeviceScene device_scene(host_device(), scene);
  EXPECT_LT(
      entry_count(tiling_of(device_scene, scene.settings, TileChoice::kToHorizons), scene.settings),
      entry_count(tiling_of(device_scene, scene.settings, TileChoice::kWhole), scene.settings) * 3 /
          4);
}

TEST(Tiling, IsGivenUpWhereEverySphereFillsThePicture) {
  Scene scene = small_scene("cloud:50", 8000, 8000, 1U << 20);
  for (Sphere& sphere : scene.spheres) sphere.radius = 1000;
  scene = completed(scene);
  scene.settings.camera.eye = {1, 2, 3};
  const DeviceScene device_scene(host_device(), scene);
  for (const TileChoice choice : {TileChoice::kFastest, TileChoice::kWhole})
    EXPECT_EQ(tiling_of(device_scene, scene.settings, choice).lists.starts, nullptr);
}

TEST(Tiling, IsGivenUpWhereItsListsAreSlowerThanTheIndex) {
  for (const auto& [name, is_kept] : {std::pair("overlap:50", false), {"stars:50", true}}) {
    const Scene scene = completed(small_scene(name, 120, 68, 4));
    const DeviceScene device_scene(host_device(), scene);
    EXPECT_EQ(tiling_of(device_scene, scene.settings).lists.starts != nullptr, is_kept) << name;
  }
}

TEST(HostDevice, SortsByTheLowBitsOfKeys) {
  for (const auto& [count, bits] : {std::pair(0U, 8U), {1U, 1U}, {1000U, 11U}, {300'000U, 32U}}) {
    Device& device = *host_device();
    KeyedValues items{device.make<std::uint32_t>(count), device.make<std::uint32_t>(count)};
    std::vector<std::pair<std::uint32_t, std::uint32_t>> expected;
    for (std::uint32_t i = 0; i < count; ++i) {
      expected.emplace_back(items.keys.get()[i] = kernel::scramble(i) >> (32 - bits),
                            items.values.get()[i] = i);
    }
    std::sort(expected.begin(), expected.end());
    device.sort(items, count, bits);
    for (std::uint32_t i = 0; i < count; ++i)
      ASSERT_EQ(std::pair(items.keys.get()[i], items.values.get()[i]), expected[i]) << count;
  }
}

}  // namespace
}  // namespace spherelab::test
