#include "kernels/math/sampler.h"

#include <gtest/gtest.h>

#include <cmath>
#include <set>

namespace spherelab::kernel {
namespace {

TEST(Sobol, EveryAlignedRunFillsEveryDyadicGrid) {
  for (uint32 sequence = 0; sequence < kSobolSequences; ++sequence) {
    for (uint32 bits = 1; bits <= kSobolBits; ++bits) {
      for (uint32 across = 0; across <= bits; ++across) {
        std::set<std::pair<uint32, uint32>> cells;
        for (uint32 i = 0; i < 1U << bits; ++i) {
          const uint32 point = sobol_point(sequence, (5U << bits) + i);
          cells.emplace(point >> 16 >> (16 - across), (point & 0xffff) >> (16 - (bits - across)));
        }
        ASSERT_EQ(cells.size(), 1U << bits) << sequence << ' ' << bits << ' ' << across;
      }
    }
  }
}

/// The product of two coordinates is where a correlation between draws shows.
TEST(Sampler, DrawsAreJointlyMoreEvenThanIndependentNumbers) {
  constexpr uint32 kPixels = 500;
  constexpr uint32 kSamples = 64;
  for (const Draw draw : {Draw::kLens, Draw::kScatter, Draw::kLightChoice, Draw::kLightPoint}) {
    double squared_error = 0;
    for (uint32 pixel = 0; pixel < kPixels; ++pixel) {
      double mean = 0;
      for (uint32 i = 0; i < kSamples; ++i) {
        const Sampler sampler(Sampler::pixel_key(pixel, 0, 0), i);
        mean += (sampler.get_pixel_2d().x - 0.5) * (sampler.get_1d(draw, 0) - 0.5) / kSamples;
      }
      squared_error += mean * mean / kPixels;
    }
    constexpr double kIfIndependent = 1.0 / 144 / kSamples;
    EXPECT_LT(squared_error, kIfIndependent / 2) << static_cast<int>(draw);
  }
}

}  // namespace
}  // namespace spherelab::kernel
