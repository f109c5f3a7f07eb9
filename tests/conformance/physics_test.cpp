#include <numbers>

#include "scenes/model/projection.h"
#include "support/image/summary.h"
#include "tests/conformance/stage.h"
#include "tests/support/rendering.h"

// Identical backends share their bugs, so these compare with radiance that is known.

namespace spherelab::test {
namespace {

using Physics = BackendTest;
FOR_EVERY_BACKEND(Physics);

TEST_P(Physics, WhiteSpheresVanishInAFurnace) {
  Scene scene = empty_stage(Integrator::kPath, kWhite, 16);
  scene.settings.render.depth = 1000;
  for (int i = 0; i < 27; ++i) {
    const std::div_t place = std::div(i, 9);
    const Vec3d center{1.0 * place.quot, 1.0 * (place.rem % 3), std::floor(place.rem / 3.0)};
    put(scene, {narrow(center), 0.45f}, kWhite,
        i % 3 == 0   ? diffuse()
        : i % 3 == 1 ? metal()
                     : glass());
  }
  EXPECT_EQ(range_of(image_of(scene)), std::pair(1.0f, 1.0f));
}

TEST_P(Physics, AConvexSphereReflectsItsAlbedo) {
  Scene scene = empty_stage(Integrator::kPath, {2, 2, 2}, 256);
  put(scene, {{0, 0, 0}, 1}, {0.3f, 0.3f, 0.3f});
  look(scene, {0, 0, 3}, {0, 0, 0}, 20);
  const Image image = image_of(scene);
  EXPECT_NEAR(mean_of(image), 0.6, 0.002);
  // Independent draws for the roulette would scatter pixels by 0.06, and the worst by 0.2.
  EXPECT_LT(range_of(image).second - range_of(image).first, 0.05);
}

TEST_P(Physics, AGlowingRoomSumsItsBounces) {
  Scene scene = empty_stage(Integrator::kPath, {}, 128);
  put(scene, {{0, 0, 0}, 5}, kGrey, diffuse(kWhite));
  look(scene, {1, 2, 0}, {0, 0, 0}, 90);
  EXPECT_NEAR(mean_of(image_of(scene)), 2, 0.012);
  scene.settings.render.depth = 1;
  EXPECT_NEAR(mean_of(image_of(scene)), 1.5, 0.005);
  scene.settings.render.depth = 0;
  EXPECT_EQ(mean_of(image_of(scene)), 1);
}

TEST_P(Physics, ASphereOccludesTheSquareOfItsSine) {
  Scene scene = spot_of_floor(Integrator::kAmbientOcclusion, 256);
  put(scene, {{0, 2, 0}, 1}, kWhite);
  scene.settings.render.ao_distance = 100;
  EXPECT_NEAR(mean_of(image_of(scene)), 0.5 * (1 - 0.25), 0.0015);
  scene.settings.render.ao_distance = 0.99;
  EXPECT_EQ(mean_of(image_of(scene)), 0.5);
}

TEST_P(Physics, LampsOfAnySizeGiveTheirIrradiance) {
  for (const float radius : {1e-4f, 0.3f, 1.7f}) {
    Scene scene = spot_of_floor(Integrator::kPath, 128);
    put(scene, {{0, 2, 0}, radius}, {}, diffuse(kernel::splat(4 / (radius * radius))));
    const Image image = image_of(scene);
    EXPECT_NEAR(mean_of(image), 0.5, 0.002) << radius;
    // Scattered rays alone would all but never find the small lamp.
    EXPECT_GT(range_of(image).first, 0.42) << radius;
  }
}

TEST_P(Physics, UnequalLampsAddUp) {
  Scene scene = spot_of_floor(Integrator::kPath, 512);
  put(scene, {{0, 4, 0}, 1}, {}, diffuse({16, 16, 16}));
  put(scene, {{0, 3, 4}, 0.5f}, {}, diffuse({10, 10, 10}));
  put(scene, {{0, 3, 4}, 0.5f}, {}, diffuse({99, 99, 99}));  // Hidden by its twin.
  EXPECT_NEAR(mean_of(image_of(scene)), 0.5 * (1 + 10 * 0.01 * 0.6), 0.002);
}

TEST_P(Physics, WhittedLightIsTheCosineUnlessBlocked) {
  Scene scene = spot_of_floor(Integrator::kWhitted, 1);
  put(scene, {{0, 3, 4}, 1}, {}, diffuse({2, 2, 2}));
  put(scene, {{0, 6, 8}, 1}, kWhite);  // Beyond the light.
  EXPECT_NEAR(mean_of(image_of(scene)), 0.5 * 2 * 0.6, 1e-4);
  put(scene, {{0, 1.5f, 2}, 0.1f}, kWhite);
  EXPECT_EQ(mean_of(image_of(scene)), 0);
}

TEST_P(Physics, WhittedLosesLittleInDeepGlass) {
  Scene scene = empty_stage(Integrator::kWhitted, kWhite, 1);
  put(scene, {{0, 0, 0}, 1}, kWhite, glass());
  put(scene, {{0, 0, 0}, -0.8f}, kWhite, glass());
  const Image image = image_of(scene);
  EXPECT_LE(range_of(image).second, 1.00001);
  EXPECT_GT(mean_of(image), 0.995);
}

TEST_P(Physics, AThinHollowShellDoesNotBendLight) {
  Scene scene = empty_stage(Integrator::kPath, {}, 64);
  put(scene, {{0.5f, 0, -10}, 0.2f}, {}, diffuse(kWhite));
  put(scene, {{0, 0, 0}, 1}, kWhite, glass());
  look(scene, {0.5, 0, 10}, {0.5, 0, -10}, 0.1);
  EXPECT_LT(mean_of(image_of(scene)), 0.01);
  put(scene, {{0, 0, 0}, -0.999f}, kWhite, glass());
  // Two walls, each of two surfaces that reflect 4.15% at 30 degrees.
  EXPECT_NEAR(mean_of(image_of(scene)), std::pow(0.9585 / 1.0415, 2), 0.004);
}

/// The share of the picture that a black ball covers, from the mean alpha.
double coverage(Scene scene, const std::string& variant) {
  scene.settings.render.background.kind = BackgroundKind::kTransparent;
  const Image image = render(variant, scene).image;
  double sum = 0;
  int partial = 0;
  for (const Rgba& pixel : image.pixels) {
    sum += pixel.alpha;
    partial += pixel.alpha > 0 && pixel.alpha < 1 ? 1 : 0;
    EXPECT_EQ(pixel.red, 0);
  }
  EXPECT_GT(partial, 30) << "the edge is not anti-aliased";
  return sum / static_cast<double>(image.pixels.size());
}

TEST_P(Physics, CamerasShowABallAtItsTrueSize) {
  Scene scene = empty_stage(Integrator::kPath, {}, 64);
  put(scene, {{0, 0, 0}, 1}, {});
  look(scene, {0, 0, 3}, {0, 0, 0}, 60);
  const double half_height = tangent_of_degrees(30);
  EXPECT_NEAR(coverage(scene, GetParam()), std::numbers::pi / 8 / std::pow(2 * half_height, 2),
              1e-3);
  scene.settings.camera.ortho = true;
  EXPECT_NEAR(coverage(scene, GetParam()), std::numbers::pi / std::pow(6 * half_height, 2), 1e-3);
}

TEST_P(Physics, ALensBlursOnlyWhatIsOutOfFocus) {
  Scene scene = empty_stage(Integrator::kPath, kWhite, 256);
  put(scene, {{0, 0, 0}, 0.1f}, {});
  look(scene, {0, 0, 10}, {0, 0, 0}, 6);
  scene.settings.camera.lens_radius = 0.4;
  EXPECT_EQ(range_of(image_of(scene)).first, 0);
  // Halfway to the focus the cone of a pixel has twice the ball's radius.
  scene.settings.camera.focus_distance = 20;
  const Image image = image_of(scene);
  const float middle =
      (image.at(15, 15).red + image.at(16, 15).red + image.at(15, 16).red + image.at(16, 16).red) /
      4;
  EXPECT_NEAR(middle, 0.75, 0.04);
}

TEST_P(Physics, NonFiniteSamplesAreCountedAndLeftOut) {
  Scene scene = spot_of_floor(Integrator::kWhitted, 3);
  for (const float x : {-2.0f, -1.0f, 1.0f, 2.0f}) {
    put(scene, {{x, 9, 0}, 0.1f}, {}, diffuse(kernel::splat(3e38f)));
  }
  const Rendered rendered = render(GetParam(), scene, {.budget = 1024});
  EXPECT_EQ(rendered.tally.non_finite, 32 * 32 * 3);
  EXPECT_EQ(mean_of(rendered.image), 0);
}

TEST_P(Physics, StudioLightFollowsTheCameraAndIsBlockedByNeighbours) {
  Scene scene = empty_stage(Integrator::kStudio, {}, 128);
  put(scene, {{0, 0, 0}, 1}, kGrey);
  look(scene, {0, 0, 5}, {0, 0, 0}, 20);
  const Image front = image_of(scene);
  EXPECT_GT(front.at(9, 9).red, 2 * front.at(25, 25).red);
  look(scene, {-3, -4, 0}, {0, 0, 0}, 20);
  EXPECT_NEAR(mean_of(image_of(scene)), mean_of(front), 0.002);
  // Inside a shell, only the fill is left: 0.5 * (0.03 + 0.09 * 0.5), where the ball faces the eye.
  put(scene, {{0, 0, 0}, 6}, kGrey);
  EXPECT_NEAR(image_of(scene).at(16, 16).red, 0.0375, 0.0002);
}

}  // namespace
}  // namespace spherelab::test
