#include <cmath>
#include <numbers>

#include "scenes/builtins/dice.h"
#include "support/image/summary.h"
#include "tests/conformance/stage.h"
#include "tests/support/rendering.h"

namespace spherelab::test {
namespace {

using Glass = BackendTest;
FOR_EVERY_BACKEND(Glass);

/// Fresnel's equations in their form with angles.
double fresnel(double angle, double ior) {
  const double refracted = std::asin(std::sin(angle) / ior);
  return (std::pow(std::sin(angle - refracted) / std::sin(angle + refracted), 2) +
          std::pow(std::tan(angle - refracted) / std::tan(angle + refracted), 2)) /
         2;
}

/// The camera looks at the middle of a unit lamp of radius 0.5, in the dark.
Scene lamp_in_the_dark() {
  Scene scene = empty_stage(Integrator::kPath, {}, 64);
  put(scene, {{0, 0, 0}, 0.5f}, {}, diffuse(kWhite));
  look(scene, {0, 0, 50}, {0, 0, 0}, 0.01);
  return scene;
}

/// Out of one surface of index `ior`, head on.
double share_let_out(double ior) { return 4 * ior / std::pow(ior + 1, 2) / (ior * ior); }

TEST_P(Glass, ReflectsAsFresnelSays) {
  for (const double degrees : {20.0, 56.3, 75.0, 85.0}) {
    const double angle = degrees * std::numbers::pi / 180;
    Scene scene = empty_stage(Integrator::kPath, kWhite, 64);
    put(scene, {{0, -1e4f, 0}, 1e4f}, kWhite, glass(1.5f, 0));
    look(scene, {std::sin(angle), std::cos(angle), 0}, {0, 0, 0}, 0.001);
    EXPECT_NEAR(mean_of(image_of(scene)), fresnel(angle, 1.5), 0.001) << degrees;
  }
}

TEST_P(Glass, DimsALampInsideItByTheSquaredIndex) {
  for (const float ior : {1.33f, 1.5f, 2.4f}) {
    Scene scene = lamp_in_the_dark();
    put(scene, {{0, 0, 0}, 1}, kWhite, glass(ior));
    EXPECT_NEAR(mean_of(image_of(scene)), share_let_out(ior), 0.001) << ior;
  }
}

TEST_P(Glass, BrightensTheSkyForACameraInsideIt) {
  Scene scene = empty_stage(Integrator::kPath, kWhite, 16);
  put(scene, {{0, 0, 0}, 1}, kWhite, glass());
  put(scene, {{0, 0, 0}, 2}, kWhite, glass(1.2f));
  look(scene, {0, 0, 0}, {1, 0, 0}, 60);
  EXPECT_NEAR(mean_of(image_of(scene)), 2.25, 1e-4);
}

TEST_P(Glass, InOtherGlassRefractsByTheRatioOfIndices) {
  Scene scene = lamp_in_the_dark();
  put(scene, {{0, 0, 0}, 1}, kWhite, glass(2));
  put(scene, {{0, 0, 0}, 2}, kWhite, glass(1.5f));
  const double inner = std::pow(0.5 / 3.5, 2);
  const double outer = 0.04;
  EXPECT_NEAR(mean_of(image_of(scene)), (1 - inner) * (1 - outer) / (1 - inner * outer) / 4, 0.001);
}

TEST_P(Glass, InTheSameGlassIsInvisible) {
  Scene scene = empty_stage(Integrator::kPath, {}, 16);
  scene.settings.render.background.kind = BackgroundKind::kSky;
  put(scene, {{0, 0, 0}, 1}, kDefaultColor, glass());
  look(scene, {0, 0, 5}, {0, 0, 0}, 25);
  const Image alone = image_of(scene);
  put(scene, {{0.2f, 0.1f, 0}, 0.5f}, kDefaultColor, glass());
  put(scene, {{-0.2f, 0.1f, 0}, 0.5f}, kDefaultColor, glass());
  put(scene, {{-0.2f, 0.1f, 0}, 0.5f}, kDefaultColor, glass(2));  // Hidden by its twin.
  EXPECT_LT(rms_difference(image_of(scene), alone), 1e-3);
  put(scene, {{0, -0.6f, 0}, 0.3f}, kDefaultColor, glass(1.8f));
  EXPECT_GT(rms_difference(image_of(scene), alone), 1e-2);
}

TEST_P(Glass, InAHeapVanishesInAFurnace) {
  for (const bool is_mixed : {false, true}) {
    Scene scene = empty_stage(Integrator::kPath, kWhite, 8);
    scene.settings.render.depth = is_mixed ? 1000 : 50;
    Dice dice;
    for (int i = 0; i < 300; ++i) {
      const float side = is_mixed && i % 5 == 0 ? -1 : 1;
      put(scene,
          {{dice.roll(-1, 2), dice.roll(-1, 2), dice.roll(-1, 2)}, side * dice.roll(0.5f, 0.3f)},
          kWhite, glass(is_mixed ? dice.roll(1.2f, 0.5f) : 1.5f));
    }
    look(scene, {0, 1, 8}, {0, 0, 0}, 15);
    EXPECT_NEAR(mean_of(image_of(scene)), 1, is_mixed ? 0.005 : 0.02) << is_mixed;
  }
}

TEST_P(Glass, ABubbleIsAHollowOrAnIndexBelowOne) {
  Scene hollow = lamp_in_the_dark();
  put(hollow, {{0, 0, 0}, 2}, kWhite, glass());
  Scene relative = hollow;
  put(hollow, {{0, 0, 0}, -1}, kWhite, glass());
  put(relative, {{0, 0, 0}, 1}, kWhite, glass(1 / 1.5f));
  EXPECT_NEAR(mean_of(image_of(hollow)), 0.96 / 1.04, 0.002);
  EXPECT_NEAR(mean_of(image_of(relative)), 0.96 / 1.04, 0.002);
}

TEST_P(Glass, InEitherKindOfBubbleIsInAir) {
  Scene hollow = lamp_in_the_dark();
  put(hollow, {{0, 0, 0}, 1}, kWhite, glass());
  put(hollow, {{0, 0, 0}, 3}, kWhite, glass());
  Scene relative = hollow;
  put(hollow, {{0, 0, 0}, -2}, kWhite, glass());
  put(relative, {{0, 0, 0}, 2}, kWhite, glass(1 / 1.5f));
  EXPECT_NEAR(mean_of(image_of(hollow)), 0.96 / 1.08 / 2.25, 0.002);
  EXPECT_NEAR(mean_of(image_of(relative)), 0.96 / 1.08 / 2.25, 0.002);
}

TEST_P(Glass, ALoneHollowStaysABubbleAroundOtherGlass) {
  Scene scene = lamp_in_the_dark();
  put(scene, {{0, 0, 0}, -2}, kWhite, glass());
  put(scene, {{1, 0, 0}, 0.01f}, kWhite, glass());
  EXPECT_NEAR(mean_of(image_of(scene)), 0.96 * 2.25, 0.004);
}

TEST_P(Glass, NearTwinsAreOneBall) {
  for (const float apart : {3e-8f, 1e-6f, 1e-4f}) {
    Scene scene = empty_stage(Integrator::kPath, kWhite, 4);
    for (const float steps : {0.0f, 1.0f, 2.0f})
      put(scene, {{0.3f + steps * apart, 0, 0}, 1}, kWhite, glass());
    look(scene, {0, 0, 5}, {0.3, 0, 0}, 15);
    EXPECT_EQ(range_of(image_of(scene)), std::pair(1.0f, 1.0f)) << apart;
  }
}

/// The hollow bites into a ball that is out of the way, and fills the space above the origin.
void put_a_bitten_ball(Scene& scene) {
  put(scene, {{0, 3, 4}, 2.5f}, kWhite, glass());
  put(scene, {{0, 3, 0}, -2}, kWhite, glass());
}

TEST_P(Glass, AHollowThatSticksOutCastsNoShadow) {
  for (const float radius : {0.01f, 3.0f}) {
    Scene scene = spot_of_floor(Integrator::kPath, 64);
    scene.settings.render.depth = 1;
    put_a_bitten_ball(scene);
    put(scene, {{0, 20, 0}, radius}, {}, diffuse(kernel::splat(400 / (radius * radius))));
    const auto [least, greatest] = range_of(image_of(scene));
    EXPECT_NEAR(least, 0.5, 0.003) << radius;
    EXPECT_NEAR(greatest, 0.5, 0.003) << radius;
  }
}

TEST_P(Glass, AHollowThatSticksOutCoversNothing) {
  Scene scene = empty_stage(Integrator::kPath, {}, 1);
  scene.settings.render.background.kind = BackgroundKind::kTransparent;
  put_a_bitten_ball(scene);
  look(scene, {10, 3, 0}, {0, 3, 0}, 1);
  EXPECT_EQ(image_of(scene).at(16, 16).alpha, 0);
}

}  // namespace
}  // namespace spherelab::test
