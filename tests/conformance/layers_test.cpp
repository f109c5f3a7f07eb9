#include <cmath>
#include <numbers>

#include "backends/session/layer_pass.h"
#include "backends/session/session.h"
#include "support/digest.h"
#include "support/image/metrics.h"
#include "support/image/summary.h"
#include "support/parallel.h"
#include "tests/conformance/stage.h"
#include "tests/support/flags.h"
#include "tests/support/rendering.h"

// What is done with a film once it is rendered: layers, and denoising.

namespace spherelab::test {
namespace {

using Finishing = BackendTest;
FOR_EVERY_BACKEND(Finishing);

enum class Wanted { kLayers, kGuides };

ImageLayers layers_on(const std::string& variant, Scene scene, Wanted wanted = Wanted::kLayers,
                      AccelChoice accel = AccelChoice::kFastest) {
  scene.settings.finish.layers.set();
  scene = completed(std::move(scene));
  const auto device = registry().device_for(parse_variant(variant));
  const DeviceScene device_scene(device, scene, accel);
  return (wanted == Wanted::kLayers ? trace_layers : trace_guides)(*device, device_scene,
                                                                   scene.settings, [] {});
}

std::string digest_of_layers(const ImageLayers& layers) {
  const auto of = [](const auto& layer) {
    return parallel_digest(std::as_bytes(std::span(layer))) + " ";
  };
  return of(layers.normal) + of(layers.depth) + of(layers.albedo) + of(layers.index);
}

double gap(Vec3 a, Vec3d b) { return length(widen(a) - b); }

constexpr std::size_t kStageSide = 33;
constexpr std::size_t kMiddle = kStageSide * kStageSide / 2;

Scene square_stage(Integrator integrator, std::uint32_t samples) {
  Scene scene = empty_stage(integrator, kGrey, samples);
  scene.settings.render.width = scene.settings.render.height = kStageSide;
  look(scene, {0, 0, 10}, {0, 0, 0}, 30);
  return scene;
}

TEST_P(Finishing, LayersAreThoseOfTheSphereThatIsWorkedOutInDoubles) {
  Scene scene = square_stage(Integrator::kWhitted, 1);
  scene.settings.camera.near = 2;
  const Vec3d center{0.5, 0.25, -1};
  put(scene, {{0, 0, 20}, 1}, kWhite);
  put(scene, {narrow(center), 2}, {0.25f, 0.5f, 1});
  const ImageLayers layers = layers_on(GetParam(), scene);
  const double pixel = 2 * std::tan(std::numbers::pi / 12) / kStageSide;
  int hits = 0;
  for (std::size_t i = 0; i < kStageSide * kStageSide; ++i) {
    const std::size_t row = i / kStageSide;
    const Vec3d along = normalize(Vec3d{(static_cast<double>(i % kStageSide) - 16) * pixel,
                                        (16 - static_cast<double>(row)) * pixel, -1});
    const Vec3d to_center = center - Vec3d{0, 0, 10};
    const double nearest = dot(to_center, along);
    const double half_chord_squared = 4 - dot(to_center, to_center) + nearest * nearest;
    if (half_chord_squared < 0) {
      EXPECT_EQ(std::pair(layers.index.at(i), layers.depth.at(i)), std::pair(~0U, INFINITY));
      EXPECT_EQ(gap(layers.normal.at(i), {}) + gap(layers.albedo.at(i), {}), 0);
      continue;
    }
    ++hits;
    const double distance = nearest - std::sqrt(half_chord_squared);
    EXPECT_EQ(layers.index.at(i), 1);
    EXPECT_NEAR(layers.depth.at(i), -along.z * distance, 1e-4);
    EXPECT_LT(gap(layers.normal.at(i), (along * distance - to_center) * 0.5), 1e-4);
    EXPECT_EQ(gap(layers.albedo.at(i), {0.25, 0.5, 1}), 0);
  }
  EXPECT_NEAR(hits, 400, 30);
}

TEST_P(Finishing, EdgesBlendTheAlbedoButNeverTheDepthOrTheIndex) {
  Scene scene = square_stage(Integrator::kPath, 64);
  put(scene, {{0, 0, 0}, 1.5f}, kWhite);
  put(scene, {{0, 0, -120}, 100}, {});
  const ImageLayers sharp = layers_on(GetParam(), scene);
  double covered = 0;
  int blends = 0;
  for (const Vec3& albedo : sharp.albedo) {
    covered += albedo.x;
    blends += albedo.x > 0 && albedo.x < 1 ? 1 : 0;
  }
  const double radius = std::tan(std::asin(0.15)) / std::tan(std::numbers::pi / 12) * 16.5;
  EXPECT_NEAR(covered, std::numbers::pi * radius * radius, 1);
  EXPECT_GT(blends, 50);
  for (std::size_t i = 0; i < sharp.index.size(); ++i)
    EXPECT_TRUE(sharp.index[i] == 0 ? sharp.depth[i] < 10 : sharp.depth[i] >= 30) << i;

  scene.settings = with_flags(scene.settings, "--lens-radius=1 --focus-distance=30 --seed=5");
  const ImageLayers blurred = layers_on(GetParam(), scene);
  EXPECT_EQ(blurred.index, sharp.index);
  EXPECT_NE(digest_of_layers({.normal = blurred.normal}),
            digest_of_layers({.normal = sharp.normal}));
}

TEST_P(Finishing, GuidesLookIntoMirrorsAndThroughGlassAndLayersDoNot) {
  for (const auto& [material, far_side] : {std::pair(metal(0), 14.0f), {glass(1.5f), -4.0f}}) {
    Scene scene = square_stage(Integrator::kWhitted, 1);
    put(scene, {{0, 0, 0}, 1}, {1, 1, 0.5f}, material);
    put(scene, {{0, 0, far_side}, 1}, {0.5f, 0, 1});
    const bool is_mirror = far_side > 0;
    const ImageLayers guides = layers_on(GetParam(), scene, Wanted::kGuides);
    EXPECT_EQ(gap(guides.albedo.at(kMiddle), {0.5, 0, is_mirror ? 0.5 : 0.25}), 0);
    EXPECT_LT(gap(guides.normal.at(kMiddle), {0, 0, is_mirror ? -1.0 : 1.0}), 1e-6);
    EXPECT_EQ(gap(guides.albedo.front(), widen(kGrey)), 0);
    EXPECT_EQ(gap(layers_on(GetParam(), scene).albedo.at(kMiddle), {1, 1, 0.5}), 0);
  }
}

TEST_P(Finishing, LayersAndGuidesHaveTheBitsOfTheCpuHoweverTheyAreSplit) {
  // The last has more pixels than the device takes at once.
  const bool is_gpu = registry().device_for(parse_variant(GetParam()))->info().is_gpu();
  for (const Scene& scene :
       {small_scene("weekend", 61, 35, 5), small_scene("cornell", 31, 17, 70),
        small_scene("flake:3", 41, 23, 9), small_scene("cloud:5", is_gpu ? 2701 : 171, 101, 1)}) {
    for (const Wanted wanted : {Wanted::kLayers, Wanted::kGuides}) {
      const std::string found = digest_of_layers(layers_on(GetParam(), scene, wanted));
      const ThreadLimit limit(1);
      EXPECT_EQ(found, digest_of_layers(layers_on("cpu", scene, wanted, AccelChoice::kBvh)))
          << scene.spheres.size();
    }
  }
}

TEST_P(Finishing, TheRealDenoiserComesCloserToTheTruthAndLeavesTheFilm) {
  REQUIRE_DENOISER();
  Scene scene = completed(small_scene("cornell", 64, 48, 256));
  const Image truth = image_of(scene);
  scene.settings = with_flags(scene.settings, "--samples=1 --seed=1 --denoise");
  Session session(registry(), scene);
  Renderer& renderer = session.renderer(parse_variant(GetParam()));
  session.render(renderer);
  const FinishedFrame frame = session.finish(renderer);
  const Image noisy = session.film_of(renderer).read();
  const auto error = [&](const Image& image) {
    const ToneMap map = scene.settings.tone_map();
    return compare(as_stored(develop(truth, map)), as_stored(develop(image, map)), {}, map).rmse;
  };
  EXPECT_LT(error(frame.film.read()), error(noisy) / 2);
  EXPECT_EQ(hash_of(noisy), hash_of(image_of(scene)));
  EXPECT_TRUE(frame.denoiser.starts_with("Open Image Denoise 2.")) << frame.denoiser;
}

}  // namespace
}  // namespace spherelab::test
