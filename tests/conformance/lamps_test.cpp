#include "scenes/builtins/dice.h"
#include "support/image/summary.h"
#include "tests/conformance/stage.h"
#include "tests/support/rendering.h"

namespace spherelab::test {
namespace {

using Lamps = BackendTest;
FOR_EVERY_BACKEND(Lamps);

/// What the grey floor reflects at the origin of lamps that are wholly above it.
double reflected_by_the_floor(const Scene& scene) {
  double sum = 0;
  for (std::size_t i = 0; i < scene.spheres.size(); ++i) {
    const auto& [center, radius] = scene.spheres[i];
    const double emission = scene.materials[scene.surfaces[i].material].emission.x;
    if (center.y > 0)
      sum += 0.5 * emission * radius * radius * center.y / std::pow(length(widen(center)), 3);
  }
  return sum;
}

TEST_P(Lamps, ThousandsAddUpWithLittleNoise) {
  Scene scene = spot_of_floor(Integrator::kPath, 64);
  Dice dice;
  for (int i = 0; i < 4000; ++i) {
    const float height = i % 4 == 0 ? -3.0f : 3.0f;
    put(scene, {{dice.roll(-100, 200), height, dice.roll(-100, 200)}, dice.roll(0.005f, 0.01f)}, {},
        diffuse(kernel::splat(dice.roll(100, 4000))));
  }
  const double expected = reflected_by_the_floor(scene);
  const Image image = image_of(scene);
  EXPECT_NEAR(mean_of(image) / expected, 1, 0.005);
  // Chosen by their power alone, most pixels would have seen none of the near ones.
  EXPECT_GT(range_of(image).first, 0.75 * expected);
}

TEST_P(Lamps, AFarPowerfulOneDoesNotStarveTheNear) {
  Scene scene = spot_of_floor(Integrator::kPath, 64);
  put(scene, {{0, 1e5f, 1e5f}, 1e3f}, {}, diffuse(kernel::splat(100)));
  for (const float x : {-9.0f, -3.0f, 1.0f, 5.0f, 20.0f})
    put(scene, {{x, 3, 0}, 0.1f}, {}, diffuse(kernel::splat(900)));
  const double expected = reflected_by_the_floor(scene);
  const Image image = image_of(scene);
  EXPECT_NEAR(mean_of(image) / expected, 1, 0.003);
  EXPECT_GT(range_of(image).first, 0.9 * expected);
}

TEST_P(Lamps, LargeOnesAreWeighedAgainstScatteredRays) {
  Scene scene = spot_of_floor(Integrator::kPath, 256);
  put(scene, {{0, 3, 0}, 1.2f}, {}, diffuse(kWhite));
  put(scene, {{0, 2, 3}, 1.2f}, {}, diffuse({3, 3, 3}));
  put(scene, {{-3, 2, -1}, 1.2f}, {}, diffuse({0.2f, 0.2f, 0.2f}));
  EXPECT_NEAR(mean_of(image_of(scene)) / reflected_by_the_floor(scene), 1, 0.003);
}

TEST_P(Lamps, OneSunkInTheCeilingIsAimedAtWhereItShows) {
  for (const float ceiling_side : {1.0f, -1.0f}) {
    Scene scene = spot_of_floor(Integrator::kPath, 16);
    put(scene, {{0, 4 + ceiling_side * 1e5f, 0}, 1e5f}, {});
    put(scene, {{0, 103.99f, 0}, 100}, {}, diffuse(kWhite));  // Only a flat disc shows.
    const double squared_radius = 2 * 100 * (104 - double{103.99f});
    const double expected = 0.5 * squared_radius / (squared_radius + 16);
    const Image small = image_of(scene);
    EXPECT_NEAR(mean_of(small) / expected, 1, 0.005) << ceiling_side;
    EXPECT_GT(range_of(small).first, 0.9 * expected) << ceiling_side;
  }
}

TEST_P(Lamps, OneThatDentsTheFloorIsStillAimedAtFromAbove) {
  Scene scene = spot_of_floor(Integrator::kPath, 16);
  put(scene, {{0, 0.095f, 3}, 0.1f}, {}, diffuse(kernel::splat(1e4f)));
  const Image image = image_of(scene);
  EXPECT_NEAR(mean_of(image) / reflected_by_the_floor(scene), 1, 0.01);
  EXPECT_GT(range_of(image).first, 0.7 * reflected_by_the_floor(scene));
}

TEST_P(Lamps, AGlowingCrowdIsInEquilibrium) {
  Scene scene = empty_stage(Integrator::kPath, kWhite, 64);
  Dice dice;
  for (int i = 0; i < 500; ++i)
    put(scene, {{dice.roll(-1, 2), dice.roll(-1, 2), dice.roll(-1, 2)}, 0.12f}, kGrey,
        diffuse(kGrey));
  look(scene, {0, 1, 8}, {0, 0, 0}, 12);
  EXPECT_NEAR(mean_of(image_of(scene)), 1, 0.003);
}

TEST_P(Lamps, HaveTheSameBitsAsOnTheCpuWithAnyIndex) {
  for (const auto& [count, index] : {std::pair(9, AccelChoice::kFastest),
                                     {400, AccelChoice::kFastest},
                                     {400, AccelChoice::kBvh}}) {
    Scene scene = spot_of_floor(Integrator::kPath, 16);
    Dice dice;
    for (int i = 0; i < count; ++i) {
      put(scene, {{dice.roll(-2, 4), dice.roll(-0.1f, 1), dice.roll(-2, 4)}, 0.12f}, kGrey,
          i % 3 == 0 ? metal() : diffuse(kernel::splat(static_cast<float>(i % 2))));
    }
    look(scene, {3, 3, 8}, {0, 0, 0}, 30);
    EXPECT_EQ(hash_of(render(GetParam(), scene, {.index = index}).image),
              hash_of(render("cpu", scene).image))
        << count;
  }
}

}  // namespace
}  // namespace spherelab::test
