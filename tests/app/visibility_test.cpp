#include "support/image/visibility.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "support/image/overlay_image.h"

// The values of FLIP are those that flip-evaluator 1.7, its authors' program, gives for these
// inputs.

namespace spherelab::test {
namespace {

template <class Pixel>
Raster<Pixel> evenly(Pixel color, std::uint32_t width, std::uint32_t height) {
  Raster<Pixel> picture(width, height);
  std::ranges::fill(picture.pixels, color);
  return picture;
}

double mean_flip(const FlipMap& map) {
  return std::accumulate(map.pixels.begin(), map.pixels.end(), 0.0) /
         static_cast<double>(map.pixels.size());
}

Rgba8 wrapped(std::uint32_t red, std::uint32_t green, std::uint32_t blue) {
  return {static_cast<unsigned char>(red), static_cast<unsigned char>(green),
          static_cast<unsigned char>(blue), 255};
}

TEST(Flip, OfEvenColoursAtAnySize) {
  for (const auto& [a, b, expected] :
       {std::tuple(wrapped(128, 128, 128), wrapped(129, 129, 129), 0.029863),
        {wrapped(0, 0, 0), wrapped(255, 255, 255), 0.967388},
        {wrapped(0, 255, 0), wrapped(0, 0, 255), 1},
        {wrapped(200, 30, 30), wrapped(190, 60, 30), 0.204666},
        {wrapped(2, 2, 2), wrapped(9, 2, 5), 0.034964}}) {
    EXPECT_NEAR(mean_flip(flip_map(evenly(a, 1, 1), evenly(b, 1, 1))), expected, 1e-4);
    EXPECT_NEAR(mean_flip(flip_map(evenly(a, 5, 3), evenly(b, 5, 3))), expected, 1e-4);
  }
}

TEST(Flip, OfEdgesUpToTheBorders) {
  DisplayImage a(203, 101), b(203, 101);
  for (std::uint32_t y = 0; y < a.height; ++y) {
    for (std::uint32_t x = 0; x < a.width; ++x) {
      a.at(x, y) = wrapped(x * 5, y * 7, (x / 6 + y / 4) % 2 * 255);
      b.at(x, y) = wrapped(x * 5 + y % 3 * 9, y * 7, ((x + 1) / 6 + y / 4) % 2 * 255);
    }
  }
  const FlipMap map = flip_map(a, b);
  EXPECT_NEAR(mean_flip(map), 0.185834, 1e-5);
  for (const auto& [x, y, expected] : {std::tuple(0U, 0U, 0.126615),
                                       {202, 0, 0.101997},
                                       {0, 100, 0.041134},
                                       {202, 100, 0.082062},
                                       {95, 95, 0.296422},
                                       {96, 96, 0.100821},
                                       {50, 40, 0.665507}})
    EXPECT_NEAR(map.at(x, y), expected, 1e-4) << x << ',' << y;
  EXPECT_EQ(mean_flip(flip_map(a, a)), 0);
}

TEST(Flip, OfOnePixelSpreadsTenPixelsFar) {
  const DisplayImage a = evenly(wrapped(40, 40, 40), 203, 101);
  DisplayImage b = a;
  b.at(94, 50) = wrapped(255, 255, 0);
  const FlipMap map = flip_map(a, b);
  for (const auto& [x, expected] :
       {std::pair(94U, 0.745329), {96, 0.355675}, {100, 0.031667}, {104, 0.001653}})
    EXPECT_NEAR(map.at(x, 50), expected, 1e-4) << x;
  EXPECT_EQ(map.at(105, 50), 0);
}

TEST(Displayed, PicturesAreComparedOverBlack) {
  const DisplayImage veil = evenly<Rgba8>({255, 255, 255, 128}, 2, 2);
  EXPECT_EQ(mean_flip(flip_map(veil, evenly(wrapped(128, 128, 128), 2, 2))), 0);
  EXPECT_DOUBLE_EQ(mean_squared_difference(veil, evenly(wrapped(128, 128, 77), 2, 2)), 0.04 / 3);
}

class Seeing : public testing::Test {
 protected:
  static constexpr ToneMap kAsStored{1, 1};
  static Rgba grey(float byte) { return {byte / 255, byte / 255, byte / 255, 1}; }

  Visibility seen(const ToneMap& map = kAsStored) const {
    return visibility_of(reference, image, flip_map(reference, image, map));
  }
  std::string color_at(std::uint32_t x, OverlayMode mode) const {
    return rgb_bytes(
        evenly(overlay_colors(reference, image, {mode, kAsStored, {}, 1}).at(x, 0), 1, 1));
  }
  static std::string spelled(Rgba8 color) { return rgb_bytes(evenly(color, 1, 1)); }

  Image reference = evenly(grey(128), 100, 50);
  Image image = reference;
};

TEST_F(Seeing, TheVerdictGoesByTheWorstPlaceAndThenByTheMean) {
  image.at(0, 0).red += 1e-6f;
  EXPECT_EQ(seen().verdict(), "no");
  image.at(50, 25) = grey(255);
  EXPECT_EQ(seen().verdict(), "in places");
  image = evenly(grey(129), 100, 50);
  EXPECT_EQ(seen().verdict(), "hardly");
  image = evenly(grey(134), 100, 50);
  EXPECT_EQ(seen().verdict(), "yes");
  EXPECT_NEAR(seen().flip, 0.104422, 1e-4);
  EXPECT_EQ(seen({4, 1}).verdict(), "no");  // Both are white at that exposure.
}

TEST_F(Seeing, ErrorsAreRelativeToTheReferenceAndFiniteOnBlack) {
  reference.at(0, 0) = {0, 0.3f, 100, 1};
  image.at(0, 0) = {0.2f, 0.4f, 50, 1};
  image.at(9, 9).red = NAN;
  reference.at(8, 8).blue = INFINITY;
  EXPECT_NEAR(seen().relative_mse, (4 + 0.1 + 0.25) / 15000, 1e-9);
  EXPECT_TRUE(std::isfinite(seen().flip));
}

TEST_F(Seeing, TheMapsShowEachPixelsFigure) {
  reference.at(0, 0).red = 1000;
  image.at(0, 0).red = 1001;
  image.at(1, 0).red = NAN;
  EXPECT_EQ(color_at(0, OverlayMode::kRelative), spelled(kernel::heat_color(2.0f / 3)));
  EXPECT_EQ(color_at(1, OverlayMode::kRelative), spelled(kernel::non_finite_color()));
  EXPECT_EQ(color_at(50, OverlayMode::kRelative), color_at(50, OverlayMode::kHeat));
  EXPECT_EQ(color_at(50, OverlayMode::kFlip), spelled({0, 0, 0, 255}));
  image = evenly(grey(134), 100, 50);
  EXPECT_EQ(color_at(50, OverlayMode::kFlip), spelled(flip_color(0.104422f)));
}

}  // namespace
}  // namespace spherelab::test
