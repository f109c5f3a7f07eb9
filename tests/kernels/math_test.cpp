#include <gtest/gtest.h>

#include <array>
#include <cmath>
#include <numbers>

#include "kernels/math/random.h"
#include "kernels/math/warp.h"
#include "kernels/post/tone_map.h"

namespace spherelab::kernel {
namespace {

TEST(Transcendental, UnitCircleIsWithinItsStatedError) {
  for (int step = -50000; step <= 50000; ++step) {
    const float turns = static_cast<float>(step) / 100000;
    const Vec2 point = on_unit_circle(turns);
    ASSERT_NEAR(point.x, std::cos(2 * std::numbers::pi * turns), 3e-7) << turns;
    ASSERT_NEAR(point.y, std::sin(2 * std::numbers::pi * turns), 3e-7) << turns;
  }
}

TEST(Transcendental, PowMatchesTheLibrary) {
  for (const float exponent : {1 / 2.4f, 1 / 2.2f, 2.0f}) {
    for (int step = 0; step < 2000; ++step) {
      const auto base = static_cast<float>(std::pow(0.99, step));
      ASSERT_NEAR(pow(base, exponent) / std::pow(double{base}, exponent), 1, 5e-6) << base;
    }
  }
  EXPECT_EQ(pow(0, 0.5f), 0);
  EXPECT_EQ(exp2(0), 1);
  EXPECT_EQ(exp2(-3), 0.125f);
}

TEST(Transcendental, TurnsAreTheArcTangent) {
  for (int i = -500; i <= 500; ++i) {
    const double turns = i / 1001.0;
    const double angle = 2 * std::numbers::pi * turns;
    ASSERT_NEAR(turns_of({static_cast<float>(7 * std::cos(angle)),
                          static_cast<float>(7 * std::sin(angle))}),
                turns, 2e-7);
  }
  EXPECT_EQ(turns_of({0, 0}), 0);
}

/// Of two draws of one bounce, on a grid of 16 x 16 cells.
double chi_squared_at(uint32 bounce) {
  constexpr int kSide = 16;
  constexpr uint32 kCount = 256000;
  std::array<std::array<int, kSide>, kSide> cells{};
  for (uint32 i = 0; i < kCount; ++i) {
    const Random random(Random::pixel_key(i % 64, i / 64 % 64, 0), i / 4096);
    ++cells[static_cast<std::size_t>(random.in_square(Draw::kScatter, bounce).y * kSide)]
           [static_cast<std::size_t>(random.uniform(Draw::kRoulette, bounce) * kSide)];
  }
  double chi_squared = 0;
  for (const auto& row : cells) {
    for (const int count : row) chi_squared += std::pow(count - 1000, 2) / 1000;
  }
  return chi_squared;
}

TEST(Random, DrawsAreUniformAndIndependentOrBetter) {
  for (const uint32 bounce : {0U, 1U, 2U}) EXPECT_LT(chi_squared_at(bounce), 255 + 90) << bounce;
  EXPECT_NEAR(chi_squared_at(3), 255, 90);  // Four standard deviations.
}

TEST(Warp, APerturbedPoleIsSpreadAsPerturbSpreadsIt) {
  for (const float least_height : {0.94f, 0.96f, 0.99f}) {
    int excess = 0;
    for (uint32 i = 0; i < 4096; ++i) {
      const Vec2 u = Sampler(7, i).get_pixel_2d();
      excess += perturbed_pole(0.35f, u).z > least_height ? 1 : 0;
      excess -= perturb({0, 0, 1}, 0.35f, u).z > least_height ? 1 : 0;
    }
    EXPECT_NEAR(excess, 0, 3) << least_height;
  }
}

TEST(Warp, FullSpreadIsCosineWeighted) {
  const Vec3 axis = normalize({1, -2, 3});
  double mean_cosine = 0;
  for (uint32 i = 0; i < 100000; ++i) {
    mean_cosine += dot(perturb(axis, 1, Random(7, i).in_square(Draw::kScatter, 0)), axis) / 1e5;
  }
  EXPECT_NEAR(mean_cosine, 2.0 / 3, 0.003);
}

TEST(Warp, FramesAreOrthonormalEvenAtThePoles) {
  for (const Vec3 axis : {Vec3{0, 0, 1}, Vec3{0, 0, -1}, normalize({3, 1, -2})}) {
    const Vec3 x = from_frame_of(axis, {1, 0, 0});
    const Vec3 y = from_frame_of(axis, {0, 1, 0});
    EXPECT_NEAR(length_squared(x) + length_squared(y), 2, 1e-6);
    EXPECT_NEAR(abs(dot(x, y)) + abs(dot(x, axis)) + abs(dot(y, axis)), 0, 1e-6);
  }
}

TEST(PixelSum, DoesNotDependOnOrder) {
  const std::array values{1e6f, 0.1f, 3e-7f, 77.7f, 0.3f};
  PixelSum forward{};
  PixelSum backward{};
  for (std::size_t i = 0; i < values.size(); ++i) {
    forward.add(PixelSum::of({splat(values[i]), true}));
    backward.add(PixelSum::of({splat(values[values.size() - 1 - i]), true}));
  }
  EXPECT_EQ(forward.red.steps, backward.red.steps);
  EXPECT_FLOAT_EQ(forward.mean(5).red, 1000078.1f / 5);
}

TEST(PixelSum, SaturatesInsteadOfWrapping) {
  PixelSum sum{};
  for (int i = 0; i < 9; ++i) {
    sum.add(PixelSum::of({{3e9f, i < 2 ? 1e30f : 0.7f, i == 0 ? 1e30f : 0}, true}));
  }
  EXPECT_EQ(sum.red.value(), 0x1p31f);
  EXPECT_EQ(sum.green.value(), 0x1p31f);
  EXPECT_EQ(sum.blue.value(), Fixed::kLargestSample);
}

TEST(PixelSum, KeepsNonFiniteSamplesOut) {
  PixelSum sum{};
  sum.add(PixelSum::of({{1, NAN, 1}, true}));
  sum.add(PixelSum::of({{INFINITY, 1, 1}, true}));
  sum.add(PixelSum::of({{3, 3, 3}, true}));
  EXPECT_EQ(sum.non_finite, 2);
  EXPECT_EQ(sum.blue.value(), 3);
}

TEST(PixelSum, FullCoverageIsExactlyOpaque) {
  for (uint32 samples = 1; samples < 200; ++samples) {
    ASSERT_EQ((PixelSum{{}, {}, {}, samples, 0}.mean(samples).alpha), 1) << samples;
  }
}

TEST(ToneMap, SrgbBytesSurviveARoundTrip) {
  for (int byte = 0; byte < 256; ++byte) {
    const double v = byte / 255.0;
    const double linear = v <= 0.04045 ? v / 12.92 : std::pow((v + 0.055) / 1.055, 2.4);
    ASSERT_EQ(to_byte(encode(static_cast<float>(linear), ToneMap::kSrgb)), byte);
  }
}

TEST(ToneMap, UndoesPremultiplicationAndClamps) {
  const Rgba8 pixel = tone_map({0.1f, 9, NAN, 0.5f}, {2, 1});
  EXPECT_EQ((std::array<int, 4>{pixel.red, pixel.green, pixel.blue, pixel.alpha}),
            (std::array{102, 255, 0, 128}));
}

}  // namespace
}  // namespace spherelab::kernel
