#include "support/image/summary.h"
#include "tests/conformance/stage.h"
#include "tests/support/rendering.h"

namespace spherelab::test {
namespace {

using Roughness = BackendTest;
FOR_EVERY_BACKEND(Roughness);

TEST_P(Roughness, KeepsAllTheEnergyInAFurnace) {
  for (const Material& material : {metal(), glass()}) {
    for (const float roughness : {0.01f, 0.3f, 1.0f}) {
      Scene scene = empty_stage(Integrator::kPath, kWhite, 8);
      scene.settings.render.depth = 1000;
      put(scene, {{0, 0, 0}, 1}, kWhite, roughened(material, roughness));
      look(scene, {0, 0, 5}, {0, 0, 0}, 25);
      const Image image = image_of(scene);
      // A rare ray is reflected round the inside of glass until the depth runs out.
      EXPECT_NEAR(is_glass(material) ? mean_of(image) : range_of(image).first, 1, 5e-4)
          << roughness;
      EXPECT_NEAR(range_of(image).second, 1, 1e-5) << roughness;
    }
  }
}

TEST_P(Roughness, AHighlightHasThePeakOfGgx) {
  for (const float roughness : {0.15f, 0.3f}) {
    Scene scene = empty_stage(Integrator::kPath, {}, 16);
    put(scene, {{0, -1e4f, 0}, 1e4f}, kWhite, roughened(metal(), roughness));
    put(scene, {{-3, 4, 0}, 0.001f}, {}, diffuse(kernel::splat(25e6f)));  // Its irradiance is pi.
    look(scene, {3, 4, 0}, {0, 0, 0}, 0.001);
    const double peak = 1 / (4 * 0.8 * std::pow(roughness, 4));
    EXPECT_NEAR(mean_of(image_of(scene)) / peak, 1, 0.005) << roughness;
  }
}

/// A lamp in a globe of index 1 is found only by scattered rays, since glass stops shadow rays.
TEST_P(Roughness, SampledLampsGiveWhatScatteredRaysFind) {
  for (const Material& material : {metal(), glass()}) {
    for (const float roughness : {0.4f, 0.9f}) {
      Scene scene = empty_stage(Integrator::kPath, {}, 256);
      put(scene, {{0, 0, 0}, 1}, kWhite, roughened(material, roughness));
      put(scene, {{2, 2, -1}, 1}, {}, diffuse(kWhite));
      put(scene, {{-3, 0, 1}, 1}, {}, diffuse(kWhite));
      look(scene, {0, 0, 8}, {0, 0, 0}, 12);
      const double sampled = mean_of(image_of(scene));
      for (const std::size_t lamp : {1U, 2U})
        put(scene, {scene.spheres[lamp].center, 1.01f}, kWhite, glass(1));
      scene.settings.render.samples = 2048;  // They find it seldom.
      EXPECT_NEAR(sampled / mean_of(image_of(scene)), 1, 0.015) << roughness;
    }
  }
}

TEST_P(Roughness, ALampInAFrostedGlobeIsSampledThroughIt) {
  Scene scene = empty_stage(Integrator::kPath, {}, 256);
  put(scene, {{0, 0, 0}, 1}, kWhite, roughened(glass(), 0.6f));
  put(scene, {{0, 0, 0}, 0.4f}, {}, diffuse(kWhite));
  look(scene, {0, 0, 8}, {0, 0, 0}, 12);
  const double sampled = mean_of(image_of(scene));
  put(scene, {{0, 0, 0}, 0.41f}, kWhite, glass());
  EXPECT_NEAR(sampled / mean_of(image_of(scene)), 1, 0.015);
}

}  // namespace
}  // namespace spherelab::test
