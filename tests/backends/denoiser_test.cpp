#include "backends/session/denoiser.h"

#include <cmath>

#include "kernels/math/random.h"
#include "tests/support/errors.h"
#include "tests/support/rendering.h"

namespace spherelab::test {
namespace {

/// Grey of 0.5 on average.
Image noisy_wall(std::uint32_t width, std::uint32_t height) {
  Image image(width, height);
  std::uint32_t count = 0;
  for (Rgba& pixel : image.pixels) {
    const float grey = 0.25f + kernel::fraction_of(kernel::scramble(++count)) / 2;
    pixel = {grey, grey, grey, 1};
  }
  return image;
}

Image denoised_wall(
    Denoiser& denoiser, const Image& image, const Heartbeat& heartbeat = [] {}) {
  ImageLayers guides;
  guides.normal.assign(image.pixels.size(), {0, 0, 1});
  guides.albedo.assign(image.pixels.size(), kernel::splat(0.5f));
  return denoiser.denoise(image, guides, heartbeat);
}

TEST(Denoising, KeepsAlphaAndNeitherSpreadsNorHidesWhatIsNotFinite) {
  REQUIRE_DENOISER();
  Image image = noisy_wall(48, 32);
  image.at(0, 0).red = NAN;
  image.at(20, 20).green = INFINITY;
  image.at(30, 10).alpha = 0.75f;
  Denoiser denoiser;
  const Image clean = denoised_wall(denoiser, image);
  EXPECT_TRUE(std::isnan(clean.at(0, 0).red));
  EXPECT_EQ(clean.at(20, 20).green, INFINITY);
  for (std::size_t i = 1; i < clean.pixels.size(); ++i) {
    EXPECT_EQ(clean.pixels[i].alpha, image.pixels[i].alpha);
    if (i == 20 * 48 + 20) continue;
    ASSERT_NEAR(clean.pixels[i].green, 0.5, 0.1) << i;
  }
}

TEST(Denoising, TakesAnySizeInTurnAndGoesOnAfterBeingCalledOff) {
  REQUIRE_DENOISER();
  Denoiser denoiser;
  for (const auto& [width, height] : {std::pair(1U, 1U), {40U, 24U}, {3U, 50U}}) {
    const Image image = noisy_wall(width, height);
    EXPECT_TRUE(
        refuses([&] { denoised_wall(denoiser, image, [] { throw InputError("stop"); }); }, "stop"));
    EXPECT_NEAR(denoised_wall(denoiser, image).at(width / 2, height / 2).red, 0.5, 0.25) << width;
  }
}

}  // namespace
}  // namespace spherelab::test
