#include "support/image/metrics.h"

#include <algorithm>
#include <bit>
#include <cmath>

#include "support/image/overlay_image.h"
#include "tests/support/errors.h"

namespace spherelab::test {
namespace {

constexpr ToneMap kLinear{1, 1};

class Comparing : public testing::Test {
 protected:
  void SetUp() override {
    std::fill(reference.pixels.begin(), reference.pixels.end(), Rgba{0.25f, 0.25f, 0.25f, 1});
    image = reference;
  }

  Metrics metrics(std::string_view tolerance = "0") const {
    return compare(reference, image, parse_tolerance(tolerance), kLinear);
  }
  DisplayImage overlay(OverlayMode mode) const {
    return draw_overlay(reference, image, {mode, kLinear, {}, 1});
  }

  Image reference{400, 50};
  Image image{400, 50};
};

float ulps_above(float x, std::uint32_t ulps) {
  return std::bit_cast<float>(std::bit_cast<std::uint32_t>(x) + ulps);
}

TEST_F(Comparing, EqualImagesHaveNoWorstPixel) {
  const Metrics m = metrics();
  EXPECT_EQ(std::tuple(m.differing, m.max_abs, m.max_ulp, m.rmse), std::tuple(0U, 0, 0U, 0));
  EXPECT_EQ(m.worst, std::nullopt);
  EXPECT_EQ(m.psnr(), INFINITY);
}

TEST_F(Comparing, KnownErrorsGiveKnownFigures) {
  image.at(1, 2).red = ulps_above(0.25f, 3);
  image.at(7, 40).blue = 0.5f;
  image.at(399, 0).green = 0.125f;
  const Metrics m = metrics();
  EXPECT_EQ(std::tuple(m.differing, m.differing_8bit, m.non_finite), std::tuple(3U, 2U, 0U));
  EXPECT_EQ(m.max_abs, 0.25);
  EXPECT_EQ(m.max_ulp, 1U << 23);
  EXPECT_NEAR(m.rmse, std::sqrt((0.0625 + 0.015625) / 60000), 1e-12);
  EXPECT_NEAR(m.psnr(), 58.8536, 1e-4);
  EXPECT_EQ(m.worst, (PixelPosition{7, 40}));
}

TEST_F(Comparing, ToleranceIsInclusiveInEitherUnit) {
  image.at(0, 0).red = ulps_above(0.25f, 4);
  image.at(1, 0).alpha = 0.5f;
  EXPECT_EQ(metrics("3ulp").differing, 2);
  EXPECT_EQ(metrics("4 ULP").differing, 1);
  EXPECT_EQ(metrics("0.49").differing, 1);
  EXPECT_EQ(metrics("0.5").differing, 0);
  EXPECT_EQ(metrics("0.5").differing_bits, 2);
  for (const char* bad : {"-1", "nan", "1.5ulp", "ulp", "tight"}) {
    EXPECT_TRUE(refuses([&] { parse_tolerance(bad); }, "--tolerance"));
  }
}

TEST_F(Comparing, NoToleranceCoversANan) {
  image.at(3, 3).red = 100;
  image.at(5, 5).red = NAN;
  image.at(6, 6).red = reference.at(6, 6).red = INFINITY;
  const Metrics m = metrics("1e30");
  EXPECT_EQ(std::tuple(m.differing, m.non_finite, m.max_abs), std::tuple(1U, 2U, 99.75f));
  EXPECT_EQ(m.worst, (PixelPosition{5, 5}));
  EXPECT_TRUE(std::isfinite(m.rmse));
}

TEST_F(Comparing, UlpsAreCountedThroughZero) {
  EXPECT_EQ(kernel::ulps_between(ulps_above(0.0f, 2), ulps_above(-0.0f, 3)), 5);
  reference.at(0, 0).red = 0.0f;
  image.at(0, 0).red = -0.0f;
  EXPECT_EQ(metrics().differing, 1);
  EXPECT_EQ(metrics("1ulp").differing, 0);
}

TEST_F(Comparing, SizesMustMatch) {
  image = Image(50, 400);
  EXPECT_TRUE(refuses([&] { metrics(); }, "400x50 and 50x400"));
}

int brightness(Rgba8 pixel) { return pixel.red + pixel.green + pixel.blue; }

TEST_F(Comparing, TheMaskRingsASinglePixel) {
  image.at(200, 25).red = ulps_above(0.25f, 1);
  const DisplayImage mask = overlay(OverlayMode::kMask);
  ASSERT_EQ(std::pair(mask.width, mask.height), std::pair(400U, 50U));
  EXPECT_EQ(std::tuple(mask.at(200, 25).red, mask.at(200, 25).green), std::tuple(255, 0));
  EXPECT_LT(brightness(mask.at(0, 0)), 100);
  EXPECT_GT(std::count_if(mask.pixels.begin(), mask.pixels.end(),
                          [](Rgba8 p) { return brightness(p) > 600; }),
            20);
}

TEST_F(Comparing, HeatRisesWithTheErrorAndHasALegend) {
  for (std::uint32_t decade = 0; decade < 7; ++decade) {
    image.at(20 + 50 * decade, 25).red += std::pow(10.0f, static_cast<float>(decade) - 7);
  }
  const DisplayImage heat = overlay(OverlayMode::kHeat);
  int last = brightness(heat.at(0, 0));
  for (std::uint32_t decade = 0; decade < 7; ++decade) {
    EXPECT_GT(brightness(heat.at(20 + 50 * decade, 25)), last) << decade;
    last = brightness(heat.at(20 + 50 * decade, 25));
  }
  ASSERT_EQ(heat.height, 100);
  EXPECT_NEAR(kernel::scale_position(1e-3f), 2.0 / 3, 1e-5);
  // The legend's bar runs from x = 20 to 380, and 1e-3 is the fifth pixel's error.
  EXPECT_NEAR(brightness(heat.at(20 + 240, 75)), brightness(heat.at(220, 25)), 2);
}

TEST_F(Comparing, SignedTellsBrighterFromDarker) {
  image.at(50, 25).green = 0.26f;
  image.at(150, 25).green = 0.24f;
  const DisplayImage shown = overlay(OverlayMode::kSigned);
  EXPECT_GT(shown.at(50, 25).red, shown.at(50, 25).blue + 50);
  EXPECT_GT(shown.at(150, 25).blue, shown.at(150, 25).red + 50);
}

}  // namespace
}  // namespace spherelab::test
