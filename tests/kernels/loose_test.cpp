#include "backends/accel/loose.h"

#include <gtest/gtest.h>

#include <bit>

#include "scenes/model/projection.h"
#include "scenes/model/scene.h"
#include "tests/kernels/random_geometry.h"

// The tables must never rule out a sphere that a ray hits, and must rule out most of the others.

namespace spherelab::test {
namespace {

using kernel::LooseSet;
using kernel::Viewpoint;

struct TinyScene {
  explicit TinyScene(RandomGeometry& random) {
    std::vector<kernel::Member> members;
    for (std::uint32_t i = 0; i < kernel::kMaxLooseSpheres; ++i) {
      const auto radius = static_cast<float>(random.log_between(0.1, 4));
      spheres.push_back({narrow(random.in_cube(10)), i % 5 == 0 ? -radius : radius});
      members.push_back(member_of(spheres.back(), i));
    }
    loose = loose_spheres(members, HUGE_VALF);
    sightlines = find_sightlines(spheres, loose);
  }

  LooseSet hit_by(const kernel::Ray& ray) const {
    LooseSet hit = 0;
    for (std::uint32_t slot = 0; slot < loose.count; ++slot) {
      const kernel::Approach line = approach(loose.spheres[slot], ray);
      if (loose.indices[slot] != ray.from && line.may_hit()) hit |= 1U << slot;
    }
    return hit;
  }

  std::vector<Sphere> spheres;
  kernel::LooseSpheres loose;
  std::vector<LooseSet> sightlines;
};

struct Culling {
  int rays = 0, hits = 0, candidates = 0;

  bool allows(LooseSet hit, LooseSet allowed) {
    ++rays;
    hits += std::popcount(hit);
    candidates += std::popcount(allowed);
    return (hit & ~allowed) == 0;
  }
};

TEST(Sightlines, HoldEveryHit) {
  RandomGeometry random;
  Culling culling;
  for (int scenes = 0; scenes < 20; ++scenes) {
    const TinyScene scene(random);
    for (std::uint32_t trial = 0; trial < 20000; ++trial) {
      const std::uint32_t from = trial % kernel::kMaxLooseSpheres;
      const Sphere& sphere = scene.spheres[from];
      const Viewpoint viewpoint = trial % 3 == 0 ? Viewpoint::kCenter : Viewpoint::kSurface;
      const double reach = viewpoint == Viewpoint::kCenter ? 0 : sphere.radius;
      const kernel::Ray ray{{sphere.center, narrow(random.direction() * reach)},
                            narrow(random.direction()),
                            from,
                            kernel::kNoChord};
      const std::uint32_t place = first_sightline(from, viewpoint) + heading_of(ray.direction);
      ASSERT_TRUE(culling.allows(scene.hit_by(ray), scene.sightlines.at(place))) << trial;
    }
  }
  EXPECT_GT(culling.hits, culling.rays / 20);
  EXPECT_LT(culling.candidates, 2 * culling.rays);
}

TEST(Sightlines, TellSpheresThatTouchFromThoseThatOverlap) {
  const std::vector<Sphere> spheres{{{0, 0, 0}, 1}, {{2, 0, 0}, 1}, {{3.5f, 0, 0}, -1}};
  kernel::LooseSpheres loose = loose_spheres(
      {member_of(spheres[0], 0), member_of(spheres[1], 1), member_of(spheres[2], 2)}, HUGE_VALF);
  find_sightlines(spheres, loose);
  EXPECT_EQ(loose.overlapping, 0b110);
}

TEST(ViewBands, HoldEveryHitOfEveryCamera) {
  RandomGeometry random;
  Culling culling;
  for (std::uint32_t view = 0; view < 120; ++view) {
    TinyScene scene(random);
    Settings settings;
    settings.render.width = static_cast<std::uint32_t>(random.log_between(1, 5000));
    settings.render.height =
        static_cast<std::uint32_t>(random.log_between(0.3, 3) * settings.render.width) + 1;
    settings.camera.eye = random.in_cube(25);
    settings.camera.target = random.in_cube(5);
    settings.camera.fov = random.between(5, 150);
    settings.camera.ortho = view % 3 == 0;
    settings.camera.lens_radius = view % 2 == 0 ? random.between(0, 1) : 0;
    const kernel::Camera camera = project(settings);
    aim(scene.loose, camera);
    for (std::uint32_t trial = 0; trial < 3000; ++trial) {
      const kernel::Vec2 at{static_cast<float>(random.between(0, 0.9999) * settings.render.width),
                            static_cast<float>(random.between(0, 0.9999) * settings.render.height)};
      const LooseSet seen = scene.loose.bands.seen_by(static_cast<std::uint32_t>(at.x),
                                                      static_cast<std::uint32_t>(at.y));
      ASSERT_TRUE(culling.allows(scene.hit_by(camera_ray(camera, at, {view, trial})), seen))
          << view;
    }
  }
  EXPECT_GT(culling.hits, culling.rays / 10);
  EXPECT_LT(culling.candidates, 2 * culling.rays);
}

}  // namespace
}  // namespace spherelab::test
