#include <set>

#include "backends/session/display_pass.h"
#include "backends/session/frame.h"
#include "scenes/load/framing.h"
#include "support/image/metrics.h"
#include "support/image/overlay_image.h"
#include "support/image/summary.h"
#include "tests/conformance/stage.h"
#include "tests/support/rendering.h"

// What the viewer needs of a backend.

namespace spherelab::test {
namespace {

using Presenting = BackendTest;
FOR_EVERY_BACKEND(Presenting);

TEST_P(Presenting, AovsShowTheirFacts) {
  Scene scene = empty_stage(Integrator::kWhitted, kWhite, 1);
  scene.settings.render.width = scene.settings.render.height = 33;
  put(scene, {{0, 0, -1}, 1}, kGrey);
  put(scene, {{2, 0, -1}, 0.5f}, kGrey);
  look(scene, {0, 0, 10}, {0, 0, 0}, 30);
  const auto pixel = [&](Aov aov, std::uint32_t x) {
    scene.settings.render.aov = aov;
    const Rgba value = image_of(scene).at(x, 16);
    return std::tuple(value.red, value.green, value.blue);
  };
  EXPECT_EQ(pixel(Aov::kNormal, 16), std::tuple(0.5f, 0.5f, 1.0f));
  EXPECT_EQ(pixel(Aov::kDepth, 16), std::tuple(0.5f, 0.5f, 0.5f));
  EXPECT_EQ(pixel(Aov::kDepth, 0), std::tuple(0.0f, 0.0f, 0.0f));
  EXPECT_EQ(pixel(Aov::kIndex, 15), pixel(Aov::kIndex, 17));
  EXPECT_NE(pixel(Aov::kIndex, 16), pixel(Aov::kIndex, 27));
  EXPECT_FLOAT_EQ(std::get<0>(pixel(Aov::kCost, 0)), kernel::heat_ramp(1.0f / 9).x);  // Two tests.
}

TEST_P(Presenting, AovsHaveTheBitsOfTheCpu) {
  Scene scene = small_scene("weekend", 61, 35, 3);
  std::set<std::string> hashes;
  for (const Aov aov : {Aov::kNormal, Aov::kDepth, Aov::kIndex, Aov::kCost}) {
    scene.settings.render.aov = aov;
    const std::string hash = *hashes.insert(hash_of(image_of(scene))).first;
    // In other launches, so that `cpu` is not merely compared with itself.
    EXPECT_EQ(hash, hash_of(render("cpu", scene, {.budget = 1}).image));
  }
  EXPECT_EQ(hashes.size(), 4);
}

Film film_of(const std::string& variant, const Scene& scene) {
  const DeviceScene device_scene(registry().device_for(parse_variant(variant)), scene);
  const auto kernel =
      registry().prepare(parse_variant(variant), traits_of(device_scene, scene.settings));
  Film film(kernel->device(), scene.settings.render.width, scene.settings.render.height);
  RenderScheduler scheduler(1000);
  render_frame(*kernel, device_scene, scene.settings, film, scheduler, {.end_sample = 1});
  render_frame(*kernel, device_scene, scene.settings, film, scheduler, {.first_sample = 1});
  return film;
}

TEST_P(Presenting, TheDisplayPassAgreesWithDiff) {
  Scene scene = small_scene("weekend", 333, 41, 3);
  complete_settings(scene);
  Film reference = film_of("cpu", scene);
  EXPECT_EQ(hash_of(reference.read()), hash_of(image_of(scene)));
  scene.settings.render.depth = 2;
  Film film = film_of(GetParam(), scene);
  DisplayPass display_pass(registry().device_for(parse_variant(GetParam())), 333, 41);

  const ToneMap map = scene.settings.tone_map();
  const Metrics expected = compare(reference.read(), film.read(), {}, map);
  const FilmDifference found = display_pass.compare(reference, film);
  ASSERT_GT(expected.differing, 100);
  EXPECT_EQ(std::pair(found.differing, found.worst), std::pair(expected.differing, expected.worst));
  EXPECT_EQ(display_pass.compare(film, film).worst, std::nullopt);

  DisplayImage display(333, 41);
  display_pass.develop(reference, film, {{OverlayMode::kHeat, map, {}, 1}}, display.pixels);
  EXPECT_TRUE(rgb_bytes(display) == rgb_bytes(develop(film.read(), map)));
  for (const OverlayMode mode : {OverlayMode::kHeat, OverlayMode::kMask, OverlayMode::kSigned}) {
    const Overlay overlay{mode, map, {}, 10};
    display_pass.develop(reference, film, {overlay, true}, display.pixels);
    EXPECT_TRUE(rgb_bytes(draw_overlay(reference.read(), film.read(), overlay))
                    .starts_with(rgb_bytes(display)));
  }
}

}  // namespace
}  // namespace spherelab::test
