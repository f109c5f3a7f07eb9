
#include <array>
#include <cmath>

#include "support/image/summary.h"
#include "tests/support/rendering.h"

// Comparisons with other programs' results.

namespace spherelab::test {
namespace {

/// The mean red, green and blue of a picture's 8x6 blocks, in ten-thousandths.
using BlockMeans = std::array<double, 144>;

/// Of the bytes over 255 that Scratchapixel's introductory ray tracer writes at 640x480.
constexpr BlockMeans kScratchapixel{
    9676,  9676, 9676, 10000, 10000, 10000, 10000, 9984,  9986,  9763, 8543, 8627, 9763, 8543, 8627,
    10000, 9984, 9986, 10000, 10000, 10000, 10000, 10000, 10000, 3021, 3021, 3021, 7492, 7371, 7378,
    7544,  4574, 4751, 5312,  1159,  1340,  5314,  1159,  1340,  7586, 4534, 4730, 8188, 8377, 8677,
    9950,  9966, 9984, 1796,  1796,  1796,  2113,  1754,  1766,  4711, 759,  904,  5936, 976,  1159,
    6099,  1032, 1221, 4295,  1002,  1160,  2972,  1966,  2092,  4811, 4525, 3780, 383,  383,  383,
    276,   167,  165,  4105,  437,   550,   4662,  477,   604,   4664, 495,  623,  2063, 254,  311,
    1352,  534,  389,  1496,  1259,  756,   92,    92,    92,    2847, 2803, 2804, 4669, 2227, 2305,
    4212,  376,  486,  4212,  376,   486,   2972,  807,   871,   777,  720,  713,  176,  148,  86,
    3200,  3200, 3200, 1482,  1482,  1482,  287,   284,   284,   586,  46,   61,   586,  46,   61,
    50,    46,   46,   504,   504,   504,   3043,  3026,  2990};

/// Of the light in the picture that Kevin Beason's smallpt draws at 256x192 with 4,000 samples.
constexpr BlockMeans kSmallpt{
    1305, 511,  718,  1785, 1001, 1335, 1939, 1232, 1644, 3676, 3266, 3612, 3614, 3275, 3687, 1693,
    1293, 2014, 1326, 1002, 1789, 703,  497,  1291, 2125, 615,  800,  3200, 964,  1203, 1857, 1120,
    1522, 2098, 1461, 2001, 1988, 1489, 2159, 1557, 1180, 1942, 1201, 971,  3233, 801,  619,  2146,
    2582, 778,  971,  4350, 1320, 1566, 2486, 1643, 2048, 2860, 2193, 2749, 2771, 2269, 2981, 2128,
    1760, 2633, 1559, 1328, 4391, 972,  784,  2615, 2622, 791,  986,  4133, 1220, 1448, 2984, 1645,
    1997, 2994, 2429, 3166, 3225, 2769, 3531, 2976, 2617, 3584, 1481, 1265, 4213, 988,  800,  2654,
    2517, 751,  939,  3547, 1034, 1220, 3124, 1626, 1873, 3145, 2740, 3684, 2459, 2105, 3302, 2748,
    2358, 3113, 1474, 1221, 3675, 933,  750,  2519, 2413, 771,  951,  4117, 2725, 3045, 4744, 3831,
    4260, 5174, 4519, 5095, 4197, 3702, 4534, 3734, 3356, 4078, 2347, 2005, 3249, 948,  772,  2427};

BlockMeans block_means(const Image& image, float (*as_shown)(float)) {
  const std::size_t side = image.width / 8;
  BlockMeans means{};
  for (std::size_t i = 0; i < image.pixels.size(); ++i) {
    std::size_t at = 3 * (i / image.width / side * 8 + i % image.width / side);
    for (const auto channel : {&Rgba::red, &Rgba::green, &Rgba::blue})
      means[at++] += 1e4 * as_shown(std::min(image.pixels[i].*channel, 1.0f)) /
                     static_cast<double>(side * side);
  }
  return means;
}

TEST(Reference, ClassicMatchesScratchapixelInEveryBlock) {
  const auto truncated = [](float light) { return std::floor(255 * light) / 255; };
  const BlockMeans ours =
      block_means(render("cpu", small_scene("classic", 640, 480, 1)).image, truncated);
  for (std::size_t i = 0; i < ours.size(); ++i)
    EXPECT_NEAR(ours[i], kScratchapixel[i], 5) << "block " << i / 3;
}

TEST(Reference, CornellMatchesSmallptInEveryBlock) {
  const BlockMeans ours = block_means(render("cpu", small_scene("cornell", 256, 192, 256)).image,
                                      [](float light) { return light; });
  for (std::size_t i = 0; i < ours.size(); ++i)
    EXPECT_NEAR(ours[i], kSmallpt[i], 0.08 * (kSmallpt[i] + 200)) << "block " << i / 3;
}

TEST(Reference, WorkloadsHaveTheMeanRadianceOfAnIndependentTracer) {
  const auto mean = [](const char* name) {
    return mean_of(render("cpu", small_scene(name, 480, 270, 8)).image);
  };
  EXPECT_NEAR(mean("weekend") / 0.3875, 1, 0.002);
  EXPECT_NEAR(mean("cloud:100") / 0.6017, 1, 0.002);
}

}  // namespace
}  // namespace spherelab::test
