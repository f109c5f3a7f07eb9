#include <array>
#include <numbers>

#include "scenes/builtins/dice.h"
#include "support/image/netpbm.h"
#include "support/image/summary.h"
#include "tests/conformance/stage.h"
#include "tests/support/rendering.h"
#include "tests/support/scratch.h"

namespace spherelab::test {
namespace {

class Surroundings : public BackendTest {
 protected:
  static constexpr std::uint32_t kRows = 64;

  void surround(Scene& scene, const Image& picture) const {
    scene.settings.render.environment = scratch_.write("sky.pfm", encode_pfm(picture));
    scene.settings.render.background.kind = BackgroundKind::kSky;
  }

  static Image plain(float value) {
    Image picture(2 * kRows, kRows);
    std::ranges::fill(picture.pixels, Rgba{value, value, value, 1});
    return picture;
  }

  /// One texel, a quarter of the way down, gives a level surface an irradiance of pi.
  static Image with_a_sun(Image picture) {
    const double angle = std::numbers::pi * (kRows / 4.0 + 0.5) / kRows;
    const double size = std::pow(std::numbers::pi / kRows, 2) * std::sin(angle);
    Rgba& texel = picture.at(0, kRows / 4);
    texel.red = texel.green = texel.blue =
        texel.red + static_cast<float>(std::numbers::pi / size / std::cos(angle));
    return picture;
  }

 private:
  Scratch scratch_;
};
FOR_EVERY_BACKEND(Surroundings);

TEST_P(Surroundings, APlainOneIsAFurnace) {
  Scene scene = empty_stage(Integrator::kPath, {}, 4);
  put(scene, {{0, 0, 0}, 1}, kWhite);
  surround(scene, plain(3));
  EXPECT_EQ(range_of(image_of(scene)), std::pair(3.0f, 3.0f));
}

TEST_P(Surroundings, ASunGivesItsIrradianceWithLittleNoise) {
  Scene scene = spot_of_floor(Integrator::kPath, 64);
  surround(scene, with_a_sun(plain(0.2f)));
  const Image image = image_of(scene);
  EXPECT_NEAR(mean_of(image), 0.5 * 1.2, 0.003);
  EXPECT_GT(range_of(image).first, 0.5);

  put(scene, {{0, 4, 0}, 0.04f}, {}, diffuse(kernel::splat(1e4f)));
  EXPECT_NEAR(mean_of(image_of(scene)), 0.5 * 2.2, 0.005);
}

TEST_P(Surroundings, AWideLightIsWeighedAgainstScatteredRays) {
  Image picture = plain(0);
  std::fill_n(picture.pixels.begin(), picture.pixels.size() / 4, Rgba{2, 2, 2, 1});
  Scene scene = spot_of_floor(Integrator::kPath, 64);
  surround(scene, picture);
  EXPECT_NEAR(mean_of(image_of(scene)), 0.5, 0.002);  // The squared sine of 45 degrees is a half.
  scene.materials[0] = roughened(metal(), 0.7f);
  surround(scene, with_a_sun(plain(1)));
  const double both = mean_of(image_of(scene));
  surround(scene, with_a_sun(plain(0)));
  EXPECT_NEAR(both - mean_of(image_of(scene)), 0.5, 0.005);
}

TEST_P(Surroundings, ItsMiddleIsTowardsMinusZUnlessItIsTurned) {
  Image picture = plain(0);
  for (std::uint32_t y = 0; y < kRows; ++y) {
    for (std::uint32_t x = 0; x < 2 * kRows; ++x)
      picture.at(x, y) = {(static_cast<float>(x) + 0.5f) / (2 * kRows),
                          (static_cast<float>(y) + 0.5f) / kRows, 0, 1};
  }
  Scene scene = empty_stage(Integrator::kStudio, {}, 1);
  surround(scene, picture);
  const auto expect_place = [&](Vec3d direction, double across, double down) {
    look(scene, {0, 0, 0}, direction, 0.001);
    const Rgba seen = image_of(scene).at(16, 16);
    EXPECT_NEAR(seen.red, across, 1e-4);
    EXPECT_NEAR(seen.green, down, 1e-4);
  };
  expect_place({0, 0, -1}, 0.5, 0.5);
  expect_place({1, 1, 0}, 0.75, 0.25);
  expect_place({-1, 0, 1}, 0.125, 0.5);
  scene.settings.render.environment_turn = 90;
  expect_place({-1, -1, 0}, 0.5, 0.75);
  scene.settings.render.environment_turn = 0;
  scene.settings.render.environment_up = {0, 0, 1};
  expect_place({1, 0, 1}, 0.75, 0.25);
}

TEST_P(Surroundings, AColourOrTransparencyHidesItFromTheCameraAlone) {
  Scene scene = empty_stage(Integrator::kPath, {}, 4);
  put(scene, {{0, 0, 0}, 1}, kWhite);
  look(scene, {0, 0, 5}, {0, 0, 0}, 40);
  surround(scene, plain(3));
  for (const BackgroundKind kind : {BackgroundKind::kColor, BackgroundKind::kTransparent}) {
    scene.settings.render.background = {kind, kGrey};
    const Image image = image_of(scene);
    EXPECT_EQ(image.at(16, 16).red, 3);
    EXPECT_EQ(image.at(0, 0).red, kind == BackgroundKind::kColor ? 0.5f : 0);
  }
}

TEST_P(Surroundings, EveryKindOfLightHasTheSameBitsAsOnTheCpu) {
  for (const int count : {12, 300, 5000}) {
    Scene scene = spot_of_floor(Integrator::kPath, 48);
    Dice dice;
    const float size = 1.5f / std::cbrt(static_cast<float>(count));
    const std::array materials{diffuse(), roughened(metal(), 0.4f), glass(),
                               roughened(glass(1.3f), 0.3f), diffuse({9, 5, 2})};
    for (int i = 0; i < count; ++i) {
      put(scene,
          {{dice.roll(-2, 4), dice.roll(-0.5f, 1.5f), dice.roll(-2, 4)}, dice.roll(size / 2, size)},
          {dice.roll(0.5f, 0.5f), 0.8f, 0.7f},
          materials[static_cast<std::size_t>(i) % materials.size()]);
    }
    put(scene, {{3, -1.9f, 0}, 2}, {}, diffuse(kWhite));
    look(scene, {3, 3, 8}, {0, 0, 0}, 40);
    surround(scene, with_a_sun(plain(0.2f)));
    scene.settings.render.environment_turn = 33;
    scene.settings.render.noise = 0.03;
    const Rendered expected = render("cpu", scene, {.budget = 1000});
    const Rendered rendered = render(GetParam(), scene);
    EXPECT_EQ(hash_of(rendered.image), hash_of(expected.image)) << count;
    EXPECT_EQ(rendered.tally.samples, expected.tally.samples) << count;
    EXPECT_EQ(rendered.tally.non_finite, 0) << count;
  }
}

}  // namespace
}  // namespace spherelab::test
