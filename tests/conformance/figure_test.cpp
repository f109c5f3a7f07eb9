#include <array>
#include <bit>
#include <numbers>

#include "backends/accel/thicket.h"
#include "scenes/builtins/dice.h"
#include "scenes/settings/table.h"
#include "support/image/summary.h"
#include "tests/conformance/stage.h"
#include "tests/kernels/random_geometry.h"
#include "tests/support/rendering.h"

namespace spherelab::test {
namespace {

using Figures = BackendTest;
FOR_EVERY_BACKEND(Figures);

constexpr std::array kIntegrators{Integrator::kStudio, Integrator::kPath,
                                  Integrator::kAmbientOcclusion, Integrator::kWhitted};

Material veil(float opacity) {
  Material material = diffuse();
  material.opacity = opacity;
  return material;
}

/// A random walk of balls and sticks, a lamp, and a few rods that run right across them.
Scene chain(std::size_t atoms, Integrator integrator = Integrator::kStudio) {
  Scene scene = empty_stage(integrator, kWhite, 3);
  scene.settings.render.width = 61;
  scene.settings.render.height = 47;
  const std::uint32_t plain = scene.add_material(diffuse());
  const std::uint32_t shiny = scene.add_material(metal(0.2f));
  Dice dice;
  const auto roll = [&](double reach) { return static_cast<float>(reach * (2 * dice.roll() - 1)); };
  const auto any_point = [&](double reach) { return Vec3{roll(reach), roll(reach), roll(reach)}; };
  Vec3 at{};
  for (std::size_t i = 0; i < atoms; ++i) {
    const Vec3 next = (at + any_point(1.5)) * 0.96f;
    const Surface surface{any_point(0.4) + kGrey, i % 5 == 0 ? shiny : plain};
    scene.add_sphere({at, 0.4f}, surface);
    scene.add_capsule({at, next, i % 2 == 0 ? 0.15f : 0.4f}, surface);
    at = next;
  }
  for (int i = 0; i < 3; ++i) scene.add_capsule({any_point(9), any_point(9), 0.1f}, {kGrey, plain});
  put(scene, {{9, 9, 9}, 0.5f}, {}, diffuse({9, 9, 9}));
  look(scene, {3, 8, 30}, {0, 0, 0}, 30);
  return scene;
}

/// Every third sphere is faint, and every seventh capsule less so.
Scene veiled(Scene scene) {
  const std::uint32_t faint = scene.add_material(veil(0.2f));
  const std::uint32_t thick = scene.add_material(veil(0.6f));
  for (std::size_t i = 0; i + 1 < scene.surfaces.size(); i += 3) scene.surfaces[i].material = faint;
  for (std::size_t i = 0; i < scene.capsules.size(); i += 7)
    scene.capsule_surfaces[i].material = thick;
  return scene;
}

Scene with_looks(Scene scene) {
  RenderSettings& render = scene.settings.render;
  render.outline = render.depth_cue = render.floor = true;
  return scene;
}

TEST_P(Figures, HaveTheSameBitsWhateverFindsTheHits) {
  for (const Integrator integrator : kIntegrators) {
    for (const Scene& scene : {chain(4, integrator), chain(600, integrator),
                               with_looks(veiled(chain(600, integrator)))}) {
      const Rendered expected =
          render("cpu", scene, {.index = AccelChoice::kBvh, .tiles = TileChoice::kNone});
      EXPECT_EQ(expected.tally.non_finite, 0);
      for (const Means means : {Means{.tiles = TileChoice::kNone},
                                {.budget = 500, .tiles = TileChoice::kWhole},
                                {.index = AccelChoice::kBvh, .tiles = TileChoice::kToHorizons}}) {
        const Rendered rendered = render(GetParam(), scene, means);
        EXPECT_EQ(hash_of(rendered.image), hash_of(expected.image))
            << kIntegratorNames.of(integrator) << ' ' << scene.spheres.size();
        EXPECT_EQ(rendered.tally.rays, expected.tally.rays);
      }
    }
  }
}

TEST_P(Figures, ShowEachCapsulesIndexAndNormalAsTheCpuDoes) {
  for (const Aov aov : {Aov::kIndex, Aov::kNormal}) {
    Scene scene = chain(600);
    scene.settings.render.aov = aov;
    EXPECT_EQ(hash_of(image_of(veiled(scene))), hash_of(render("cpu", scene).image));
  }
}

/// An orthographic view down z, of x and y from -4 to 4.
Scene flat_stage(Integrator integrator, std::uint32_t samples) {
  Scene scene = empty_stage(integrator, kWhite, samples);
  scene.settings.render.width = scene.settings.render.height = 64;
  scene.settings.camera.ortho = true;
  look(scene, {0, 0, 4}, {0, 0, 0}, 90);
  return scene;
}

TEST_P(Figures, ACapsuleCoversItsAreaAndNeverShadowsItself) {
  for (const float far : {0.0f, 65536.0f}) {
    Scene scene = flat_stage(Integrator::kAmbientOcclusion, 16);
    look(scene, {far, 0, 4}, {far, 0, 0}, 90);
    scene.settings.render.background.kind = BackgroundKind::kTransparent;
    const Surface white{kWhite, scene.add_material(diffuse())};
    // Two in line and an atom where they meet, all with surfaces in common.
    scene.add_capsule({{far - 3, -1, 0}, {far, 0, 0}, 0.5f}, white);
    scene.add_capsule({{far, 0, 0}, {far + 3, 1, 0}, 0.5f}, white);
    scene.add_sphere({{far + 3, 1, 0}, 0.5f}, white);
    double covered = 0;
    double lit = 0;
    for (const Rgba& pixel : image_of(scene).pixels) {
      covered += pixel.alpha;
      lit += pixel.red;
    }
    EXPECT_NEAR(covered / 64, std::sqrt(40.0) + std::numbers::pi / 4, 0.02);
    EXPECT_NEAR(lit / covered, 1, 2e-4);
  }
}

TEST_P(Figures, WhiteCapsulesVanishInAFurnace) {
  Scene scene = chain(200, Integrator::kPath);
  scene.settings.render.samples = 32;
  scene.settings.render.depth = 1000;
  for (Material& material : scene.materials) material = diffuse();
  for (auto* surfaces : {&scene.surfaces, &scene.capsule_surfaces}) {
    for (Surface& surface : *surfaces) surface.color = kWhite;
  }
  EXPECT_NEAR(mean_of(image_of(scene)), 1, 1e-3);
}

TEST_P(Figures, AGlowingCapsuleLightsTheSameBesideALamp) {
  Scene scene = spot_of_floor(Integrator::kPath, 256);
  scene.settings.render.depth = 1;
  scene.add_capsule({{-1000, 2, 0}, {1000, 2, 0}, 0.5f}, {{}, scene.add_material(diffuse(kWhite))});
  look(scene, {0, 1, 10}, {0, 0, 0}, 0.001);
  put(scene, {{0, -50, 0}, 1}, {}, diffuse(kWhite));  // Buried, but there to be sampled.
  // An endless cylinder overhead fills radius / height of the projected sky.
  EXPECT_NEAR(mean_of(image_of(scene)), 0.5 * 0.5 / 2, 2e-3);
}

TEST_P(Figures, AVeilHasItsOpacityHoweverDeepItIs) {
  Scene scene = flat_stage(Integrator::kWhitted, 1);
  scene.settings.render.background.kind = BackgroundKind::kTransparent;
  put(scene, {{0, 0, -20}, 1}, {}, diffuse({0, 1, 0}));
  Material red = veil(0.25f);
  red.emission = {1, 0, 0};
  Material blue = veil(0.75f);
  blue.emission = {0, 0, 1};
  for (int layer = 0; layer < 8; ++layer)
    put(scene, {{0, 0, -1.5f * static_cast<float>(layer)}, 2}, {}, red);
  put(scene, {{3, 3, 0}, 0.5f}, {}, blue);
  const Image image = image_of(scene);
  const auto parts = [&](std::uint32_t x, std::uint32_t y) {
    return std::bit_cast<std::array<float, 4>>(image.at(x, y));
  };
  EXPECT_EQ(parts(32, 32), (std::array{0.25f * 0.25f, 0.75f * 0.75f, 0.0f, 1.0f}));
  EXPECT_EQ(parts(44, 32), (std::array{0.25f, 0.0f, 0.0f, 0.25f}));
  EXPECT_NEAR(parts(56, 8)[2], 0.75f, 1e-6);
  EXPECT_EQ(parts(1, 1), (std::array{0.0f, 0.0f, 0.0f, 0.0f}));
}

TEST_P(Figures, AnOutlineRunsJustInsideTheRim) {
  Scene scene = flat_stage(Integrator::kAmbientOcclusion, 64);
  put(scene, {{0, 0, 0}, 3}, kWhite);
  scene.settings.render.outline = true;
  const Image image = image_of(scene);
  // The rim is at x = 56, and the line is 1.25 pixels wide.
  EXPECT_EQ(image.at(53, 32).red, 1);
  EXPECT_NEAR(image.at(54, 32).red, 0.75, 0.05);
  EXPECT_NEAR(image.at(55, 32).red, 0.02, 0.02);
  EXPECT_EQ(image.at(56, 32).red, 1);
}

TEST_P(Figures, ADepthCueFadesWhatIsFarIntoTheBackground) {
  Scene scene = flat_stage(Integrator::kAmbientOcclusion, 1);
  for (const float side : {-1.0f, 0.0f, 1.0f})
    put(scene, {{2.5f * side + 0.0625f, -0.0625f, -2 * side - 1}, 1}, {});
  scene.settings.render.depth_cue = true;
  scene.settings.render.depth_cue_distance = 2;
  const Image image = image_of(scene);
  EXPECT_NEAR(image.at(12, 32).red, 0, 1e-3);
  EXPECT_NEAR(image.at(32, 32).red, 0.85 / 4, 3e-3);
  EXPECT_NEAR(image.at(52, 32).red, 0.85, 3e-3);
}

TEST_P(Figures, AFloorShowsOnlyItsShadowsToEitherCamera) {
  for (const bool is_ortho : {false, true}) {
    Scene scene = flat_stage(Integrator::kStudio, 16);
    put(scene, {{0, 1, 0}, 1}, {1, 0, 0});
    // So low that the lower rows' parallel rays start beneath the floor.
    look(scene, {0, 1, 4}, {0, 0, 0}, 90);
    scene.settings.camera.ortho = is_ortho;
    scene.settings.render.floor = true;
    const Image image = image_of(scene);
    const auto darkest_of_floor = [](const Image& picture, const auto& darkness) {
      float most = 0;
      for (const Rgba& pixel : picture.pixels)
        most = std::max(most, pixel.red == pixel.green ? darkness(pixel) : 0);
      return most;
    };
    EXPECT_GT(darkest_of_floor(image, [](Rgba pixel) { return 1 - pixel.red; }), 0.4);
    for (const std::uint32_t y : {0U, 32U, 63U}) EXPECT_EQ(image.at(0, y).green, 1);

    scene.settings.render.background.kind = BackgroundKind::kTransparent;
    const Image cut_out = image_of(scene);
    EXPECT_GT(darkest_of_floor(cut_out, [](Rgba pixel) { return pixel.alpha; }), 0.2);
    EXPECT_EQ(cut_out.at(0, 63).alpha, 0);
  }
}

TEST_P(Figures, ALargeHollowInSmallSpheresIsDark) {
  Scene scene = flat_stage(Integrator::kStudio, 8);
  const Surface white{kWhite, scene.add_material(diffuse())};
  constexpr float kStep = 0.05f;
  for (int x = -80; x <= 80; ++x) {
    for (int y = -80; y <= 80; ++y) {
      const Vec3 place{static_cast<float>(x) * kStep, static_cast<float>(y) * kStep, 0};
      const float depth = std::sqrt(std::max(9 - length_squared(place), 0.0f));
      scene.add_sphere({{place.x, place.y, -depth}, 1.5f * kStep}, white);
    }
  }
  const Image image = image_of(scene);
  const auto patch = [&](std::uint32_t left, std::uint32_t top) {
    double sum = 0;
    for (std::uint32_t i = 0; i < 64; ++i) sum += image.at(left + i % 8, top + i / 8).red;
    return sum;
  };
  // Even the side that faces the key light.
  EXPECT_LT(patch(36, 36), 0.7 * patch(1, 1));
}

/// A ball of small molecules, too many to trace shadows through.
Scene thicket() {
  Scene scene = empty_stage(Integrator::kStudio, {}, 64);
  const Surface white{kWhite, scene.add_material(diffuse())};
  RandomGeometry random;
  while (scene.capsules.size() < 60'000) {
    const Vec3d center = random.in_cube(60);
    if (length(center) > 60) continue;
    scene.add_sphere({narrow(center), 0.38f}, white);
    for (int i = 0; i < 2; ++i) {
      const Vec3 end = narrow(center + random.direction());
      scene.add_sphere({end, 0.3f}, white);
      scene.add_capsule({narrow(center), end, 0.15f}, white);
    }
  }
  look(scene, {0, 0, 250}, {0, 0, 0}, 30);
  return scene;
}

TEST_P(Figures, AThicketOfBondsIsLitAsIfEveryShadowWereTraced) {
  const Scene scene = thicket();
  Scene traced = scene;
  put(traced, {{0, 0, 1e5f}, 20}, kWhite);  // Anything large has its shadows traced.
  ASSERT_TRUE(thicket_of(scene) && !thicket_of(traced));
  const Image image = image_of(scene);
  EXPECT_EQ(hash_of(image), hash_of(render("cpu", scene, {.index = AccelChoice::kBvh}).image));
  const Image expected = image_of(traced);
  EXPECT_NEAR(mean_of(image) / mean_of(expected), 1, 0.05);
  EXPECT_LT(rms_difference(image, expected), 0.035);
}

}  // namespace
}  // namespace spherelab::test
