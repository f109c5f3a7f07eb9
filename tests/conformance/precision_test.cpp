#include "support/image/summary.h"
#include "tests/conformance/stage.h"
#include "tests/support/rendering.h"

// Where a picture is known to be one flat colour, a single wrong hit shows.

namespace spherelab::test {
namespace {

using Precision = BackendTest;
FOR_EVERY_BACKEND(Precision);

constexpr std::pair kAllWhite(1.0f, 1.0f);
constexpr std::initializer_list<float> kRadii{1e-6f, 1e-3f, 1.0f, 1e3f, 1e5f, 1e7f};

/// Enough further spheres, far out of sight, to put the scene into a tree.
void pad_into_tree(Scene& scene) {
  const Sphere first = scene.spheres[0];
  for (int i = 1; i <= 20; ++i) {
    const Vec3d away{0, 0, 1e6 * i * first.radius};
    put(scene, {narrow(widen(first.center) + away), first.radius}, kWhite);
  }
}

TEST_P(Precision, NoSphereShadowsItself) {
  for (const float radius : kRadii) {
    for (const float place : {0.0f, 1000.0f, 1e6f}) {
      Scene scene = empty_stage(Integrator::kAmbientOcclusion, {}, 32);
      put(scene, {{place, -place, 0}, radius}, kWhite);
      put(scene, {{place, -place, 0}, radius}, {});  // A twin.
      const Vec3d center = widen(scene.spheres[0].center);
      look(scene, center + Vec3d{1, 2, 2} * radius, center, 25);
      scene.settings.render.ao_distance = 10 * radius;
      EXPECT_EQ(range_of(image_of(scene)), kAllWhite) << radius << " at " << place;
      pad_into_tree(scene);
      EXPECT_EQ(range_of(image_of(scene)), kAllWhite) << radius << " at " << place << " in a tree";
    }
  }
}

TEST_P(Precision, SilhouettesAreClean) {
  for (const float radius : kRadii) {
    for (const Material& material : {diffuse(), metal(), glass()}) {
      Scene scene = empty_stage(Integrator::kPath, kWhite, 32);
      scene.settings.render.depth = 10000;
      put(scene, {{7 * radius, 0, 0}, radius}, kWhite, material);
      EXPECT_EQ(range_of(image_of(scene)), kAllWhite) << radius;
    }
  }
}

TEST_P(Precision, NoLightLeaksIntoASphere) {
  for (const float radius : kRadii) {
    for (const double depth : {1.0, 1e-3}) {
      Scene scene = empty_stage(Integrator::kPath, kWhite, 8);
      put(scene, {{0, 0, 0}, radius}, kWhite);
      look(scene, {0, radius * (1 - depth), 0}, {radius, radius, 0}, 120);
      EXPECT_EQ(mean_of(image_of(scene)), 0) << radius << " at depth " << depth;
    }
  }
}

TEST_P(Precision, AMarbleOnAPlanetLooksTheSameOnEveryPlanet) {
  const auto on_planet = [](float radius) {
    Scene scene = empty_stage(Integrator::kAmbientOcclusion, {}, 64);
    put(scene, {{0, -radius, 0}, radius}, kWhite);
    put(scene, {{0, 0.01f, 0}, 0.01f}, kWhite);
    look(scene, {0.03, 0.04, 0.02}, {0, 0, 0}, 50);
    scene.settings.render.ao_distance = 1;
    return image_of(scene);
  };
  const Image expected = on_planet(1e3f);
  const Image image = on_planet(1e7f);
  ASSERT_LT(range_of(expected).first, 0.6);
  for (std::size_t i = 0; i < image.pixels.size(); ++i) {
    ASSERT_NEAR(image.pixels[i].red, expected.pixels[i].red, 2.5 / 64) << "pixel " << i;
  }
}

TEST_P(Precision, MovingOrScalingASceneExactlyKeepsItsBits) {
  const auto lattice = [](Vec3d corner, double scale) {
    Scene scene = empty_stage(Integrator::kPath, kWhite, 8);
    for (int i = 0; i < 64; ++i) {
      const Vec3d cell{1.0 * (i & 3), 1.0 * (i >> 2 & 3), 1.0 * (i >> 4)};
      put(scene, {narrow(corner + cell * scale), static_cast<float>(0.47 * scale)}, kGrey,
          i % 2 == 0 ? diffuse() : glass());
    }
    look(scene, corner + Vec3d{7, 6, 9} * scale, corner + Vec3d{1, 1, 1} * scale, 30);
    return hash_of(image_of(scene));
  };
  const std::string expected = lattice({}, 1);
  EXPECT_EQ(lattice({1e6, -8e6, 3e6}, 1), expected);
  EXPECT_EQ(lattice({}, 0x1p-20), expected);
  EXPECT_EQ(lattice({}, 0x1p24), expected);
}

TEST_P(Precision, ACameraMayLookAlongItsUpVector) {
  for (const Vec3d up : {Vec3d{0, 1, 0}, Vec3d{0, 0, -2}, Vec3d{1, 1, 1}}) {
    Scene scene = empty_stage(Integrator::kAmbientOcclusion, {}, 4);
    put(scene, {{0, 0, 0}, 1}, kWhite);
    look(scene, normalize(up) * 5, {0, 0, 0}, 40);
    scene.settings.camera.up = up;
    const Rendered rendered = render(GetParam(), scene);
    EXPECT_EQ(rendered.tally.non_finite, 0);
    EXPECT_NEAR(mean_of(rendered.image), 0.247, 0.005);
  }
}

}  // namespace
}  // namespace spherelab::test
