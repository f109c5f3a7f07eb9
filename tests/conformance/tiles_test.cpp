#include <functional>

#include "support/image/summary.h"
#include "tests/conformance/stage.h"
#include "tests/support/rendering.h"

// A camera ray finds in its tile just what tracing it would.

namespace spherelab::test {
namespace {

class Tiles : public BackendTest {
 protected:
  static void expect_same_as_tracing(const Scene& scene) {
    const Rendered traced = render("cpu", scene, {.tiles = TileChoice::kNone});
    ASSERT_FALSE(traced.was_tiled);
    for (const TileChoice choice : {TileChoice::kWhole, TileChoice::kToHorizons}) {
      const Rendered tiled = render(GetParam(), scene, {.tiles = choice});
      EXPECT_EQ(tiled.was_tiled, tiled.reads_tiles);
      EXPECT_EQ(hash_of(tiled.image), hash_of(traced.image)) << static_cast<int>(choice);
      EXPECT_EQ(tiled.tally.rays, traced.tally.rays);
    }
  }
};
FOR_EVERY_BACKEND(Tiles);

TEST_P(Tiles, SuitEveryShape) {
  for (const char* name : {"weekend", "flake:3", "overlap:10", "radii:20", "outlier:15", "dew:15",
                           "impact:15", "stars:15", "riverbed:15"}) {
    SCOPED_TRACE(name);
    expect_same_as_tracing(small_scene(name, 61, 35, 3));
  }
}

TEST_P(Tiles, SuitEveryCamera) {
  const std::vector<std::function<void(Camera&)>> changes{
      [](Camera& camera) { camera.ortho = true; },
      [](Camera& camera) { camera.lens_radius = 2; },
      [](Camera& camera) { camera.lens_radius = 0.5, camera.focus_distance = 3; },
      [](Camera& camera) { camera.near = length(*camera.eye - *camera.target); },
      [](Camera& camera) {
        camera.eye = *camera.target + Vec3d{0.3, 0.2, 0.1};
      },
      [](Camera& camera) {
        camera.eye = *camera.target + Vec3d{3, 2, 1}, camera.fov = 170;
      },
      [](Camera& camera) {
        camera.eye = *camera.target + Vec3d{0, 0, 2}, camera.ortho = true;
      },
      [](Camera& camera) {
        camera.eye = Vec3d{0, 1e6, 1e7}, camera.fov = 1e-4;
      },
      [](Camera& camera) { camera.target = *camera.eye * 2; }};
  for (std::size_t i = 0; i < changes.size(); ++i) {
    SCOPED_TRACE(i);
    Scene scene = completed(small_scene("cloud:12", 45, 33, 3));
    changes[i](scene.settings.camera);
    expect_same_as_tracing(scene);
  }
}

TEST_P(Tiles, SuitEveryIntegrator) {
  Scene scene = small_scene("dew:12", 48, 27, 2);
  scene.settings.render.background.kind = BackgroundKind::kTransparent;
  for (const Integrator integrator :
       {Integrator::kWhitted, Integrator::kPath, Integrator::kStudio}) {
    scene.settings.render.integrator = integrator;
    expect_same_as_tracing(scene);
  }
  scene.settings.render.aov = kernel::Aov::kDepth;
  expect_same_as_tracing(scene);
}

TEST_P(Tiles, ShowTheInnermostShellFromWithinHundreds) {
  Scene scene = empty_stage(Integrator::kAmbientOcclusion, kWhite, 2);
  for (int i = 300; i > 0; --i) put(scene, {{0, 0, 0}, 1 + 0.01f * static_cast<float>(i)}, kGrey);
  look(scene, {0, 0.1, 0.5}, {0, 0, 0}, 60);
  scene.settings.render.aov = kernel::Aov::kDepth;
  expect_same_as_tracing(scene);
}

}  // namespace
}  // namespace spherelab::test
