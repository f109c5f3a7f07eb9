#include "backends/session/session.h"
#include "support/image/summary.h"
#include "tests/conformance/stage.h"
#include "tests/support/rendering.h"

namespace spherelab::test {
namespace {

using Noise = BackendTest;
FOR_EVERY_BACKEND(Noise);

double difference_of_two_seeds(const std::string& variant, Scene scene) {
  const Image first = render(variant, scene).image;
  ++scene.settings.render.seed;
  return rms_difference(first, render(variant, scene).image);
}

/// Independent samples would only just do so. The last count is past a sequence's length.
TEST_P(Noise, FallsAsTheRootOfTheSamplesOrFasterWithEveryIntegrator) {
  for (const Integrator integrator : {Integrator::kWhitted, Integrator::kPath,
                                      Integrator::kAmbientOcclusion, Integrator::kStudio}) {
    Scene scene =
        small_scene(integrator == Integrator::kWhitted ? "classic" : "cloud:4", 12, 12, 0);
    scene.settings.render.integrator = integrator;
    double before = 1;
    for (const std::uint32_t samples : {64U, 1024U, 16384U}) {
      scene.settings.render.samples = samples;
      const double error = difference_of_two_seeds(GetParam(), scene);
      EXPECT_GT(error, 0);
      EXPECT_LT(error, before / 3.5) << static_cast<int>(integrator) << ' ' << samples;
      before = error;
    }
  }
}

Image as_shown(Image image) {
  for (Rgba& pixel : image.pixels) pixel.red = kernel::encode(pixel.red, kernel::ToneMap::kSrgb);
  return image;
}

TEST_P(Noise, ALimitIsMetWithFewSamplesWhereTheyAreNotNeeded) {
  Scene scene = small_scene("weekend", 64, 36, 2048);
  scene.settings.render.seed = 1;
  const Image reference = image_of(scene);
  scene.settings.render.seed = 0;
  scene.settings.render.noise = 0.01;
  const Rendered rendered = render(GetParam(), scene);
  const double error = rms_difference(as_shown(rendered.image), as_shown(reference));
  EXPECT_LT(error, 0.01);
  EXPECT_GT(error, 0.003);
  EXPECT_NEAR(mean_of(rendered.image) / mean_of(reference), 1, 0.003);
  EXPECT_EQ(rendered.tally.noisy_pixels, 0);
  EXPECT_LT(rendered.tally.samples, 64 * 36 * 200);

  scene.settings.render.noise = 0;
  scene.settings.render.samples = 64;
  const Image quick = image_of(scene);
  EXPECT_EQ(rendered.image.at(1, 0).red, quick.at(1, 0).red) << "the sky needs no more";
}

TEST_P(Noise, ALimitWaitsForLightThatFewPathsFind) {
  Scene scene = spot_of_floor(Integrator::kPath, 2048);
  put(scene, {{0, 4, 0}, 0.5f}, kWhite, glass(1));  // It stops shadow rays.
  put(scene, {{0, 4, 0}, 0.1f}, {}, diffuse(kernel::splat(800)));
  scene.settings.render.noise = 0.02;
  EXPECT_NEAR(mean_of(image_of(scene)), 0.25, 0.02);
}

TEST_P(Noise, ALimitWaitsForSpecksMuchSmallerThanAPixel) {
  Scene scene = empty_stage(Integrator::kPath, {}, 1024);
  for (int i = -3; i <= 3; ++i)
    put(scene, {{static_cast<float>(i), 0.3f * static_cast<float>(i), 0}, 0.02f}, {},
        diffuse(kWhite));
  look(scene, {0, 0, 20}, {0, 0, 0}, 25);
  const double expected = mean_of(image_of(scene));
  scene.settings.render.noise = 0.003;
  EXPECT_NEAR(mean_of(image_of(scene)) / expected, 1, 0.1);
}

TEST_P(Noise, SamplesAreTheCap) {
  Scene scene = small_scene("cornell", 16, 12, 40);
  const std::string plain = hash_of(image_of(scene));
  scene.settings.render.noise = 1e-7;
  const Rendered rendered = render(GetParam(), scene);
  EXPECT_EQ(hash_of(rendered.image), plain);
  EXPECT_EQ(rendered.tally.noisy_pixels, 16 * 12);
  EXPECT_EQ(rendered.tally.samples, 16 * 12 * 40);
}

TEST_P(Noise, ALimitGivesTheSameBitsHoweverTheWorkIsSplit) {
  Scene scene = completed(small_scene("weekend", 37, 21, 150));
  scene.settings.render.noise = 0.015;
  const std::string expected = hash_of(render("cpu", scene).image);
  for (const std::uint64_t rows : {1U, 50U, 21 * 11U, 1U << 20})
    EXPECT_EQ(hash_of(render(GetParam(), scene, {.budget = rows * 37}).image), expected) << rows;

  Session session(registry(), scene);
  Renderer& renderer = session.renderer(parse_variant(GetParam()));
  for (std::uint32_t first = 0; first < 150; first += 7)
    session.render(renderer, {.first_sample = first, .end_sample = first + 7});
  EXPECT_EQ(hash_of(session.film_of(renderer).read()), expected);
}

TEST_P(Noise, WithMinSamplesALowerCapGivesThePictureAsItWasThen) {
  for (const auto& [name, noise] : {std::pair("weekend", 0.015), {"classic", 0.004}}) {
    Scene scene = completed(small_scene(name, 20, 12, 512));
    scene.settings.render.noise = noise;
    Session session(registry(), scene);
    Renderer& renderer = session.renderer(parse_variant(GetParam()));
    scene.settings.render.min_samples = fewest_samples(scene.settings.render);
    std::uint32_t done = 0;
    for (const std::uint32_t cap : {1U, 5U, 16U, 40U, 64U, 100U, 128U, 129U, 200U}) {
      session.render(renderer, {.first_sample = std::exchange(done, cap), .end_sample = cap});
      scene.settings.render.samples = cap;
      EXPECT_EQ(hash_of(image_of(scene)), hash_of(session.film_of(renderer).read())) << name << cap;
    }
    const std::string as_it_was = hash_of(image_of(scene));
    scene.settings.render.min_samples.reset();
    EXPECT_NE(hash_of(image_of(scene)), as_it_was) << name;
  }
}

TEST_P(Noise, MinSamplesAreWhatACleanPixelGets) {
  Scene scene = small_scene("weekend", 8, 8, 1024);
  scene.settings.render.noise = 1;
  for (const auto& [asked, given] : {std::pair(2U, 2U), {5U, 8U}, {64U, 64U}}) {
    scene.settings.render.min_samples = asked;
    EXPECT_EQ(render(GetParam(), scene).tally.samples, 8 * 8 * given);
  }
}

}  // namespace
}  // namespace spherelab::test
