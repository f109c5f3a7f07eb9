#include <numbers>

#include "scenes/load/framing.h"
#include "scenes/model/projection.h"
#include "tests/conformance/stage.h"
#include "tests/support/errors.h"
#include "tests/support/flags.h"
#include "tests/support/rendering.h"
#include "tests/support/scenes.h"
#include "tests/support/scratch.h"

namespace spherelab::test {
namespace {

TEST(Builtins, HaveTheirSizes) {
  for (const auto& [name, count] : {std::pair("classic", 6U),
                                    {"cornell", 9U},
                                    {"weekend", 485U},
                                    {"cloud:1", 1U},
                                    {"cloud:7", 343U},
                                    {"flake:0", 1U},
                                    {"flake:3", 820U}}) {
    EXPECT_EQ(load_scene(name).spheres.size(), count) << name;
  }
}

TEST(Builtins, FlakeChildrenTouchTheirParentAndNothingOverlaps) {
  const std::vector<Sphere> spheres = load_scene("flake:2").spheres;
  int touching = 0;
  for (std::size_t i = 0; i < spheres.size(); ++i) {
    for (std::size_t j = 0; j < i; ++j) {
      const double gap = length(widen(spheres[i].center) - widen(spheres[j].center)) -
                         spheres[i].radius - spheres[j].radius;
      ASSERT_GT(gap, -1e-6) << i << " and " << j;
      if (gap > 1e-6) continue;
      ++touching;
      EXPECT_FLOAT_EQ(3 * spheres[i].radius, spheres[j].radius);
    }
  }
  EXPECT_EQ(touching, 90);
}

TEST(Builtins, CanBeHadTwiceFromOneSequence) {
  Sequence sequence({"flake:1"}, parse_flag_line("--fov=12"));
  const Scene first = sequence.still();
  const Scene second = sequence.still();
  EXPECT_EQ(std::pair(first.spheres.size(), second.spheres.size()), std::pair(10UL, 10UL));
  EXPECT_EQ(second.settings, first.settings);
}

TEST(Builtins, WrongNamesGetHelp) {
  EXPECT_TRUE(refuses([] { load_scene("weekned"); }, R"(did you mean "weekend"?)"));
  EXPECT_TRUE(refuses([] { load_scene("cloud"); }, "cloud needs a size"));
  EXPECT_TRUE(refuses([] { load_scene("cloud:0"); }, "SIDE must be a whole number from 1"));
  EXPECT_TRUE(refuses([] { load_scene("flake:two"); }, "LEVEL must be a number"));
  EXPECT_TRUE(refuses([] { load_scene("missing.csv"); }, "missing.csv: No such file"));
}

TEST(Projection, TangentMatchesTheLibrary) {
  for (const double degrees : {1e-6, 0.3, 15.0, 45.0, 80.0, 89.95}) {
    EXPECT_NEAR(tangent_of_degrees(degrees) / std::tan(degrees * std::numbers::pi / 180), 1, 1e-11);
  }
}

TEST(Settings, SurviveBeingWrittenAsText) {
  Settings settings = load_scene(source_path("tests/scenes/version_1.toml")).settings;
  settings.camera.focus_distance = 1.0 / 3;
  settings.data =
      describe({source_path("tests/scenes/version_1_particles.toml")}).scene.settings.data;
  settings = with_flags(settings, "--unit=bohr --decimal=comma --topology=a.psf");
  settings = with_flags(settings, "--denoise --layers=index,normal");
  settings = with_flags(settings, "--select=water --style=all:as=sticks --bonds");
  settings = with_flags(
      settings, "--environment='a b.exr' --environment-turn=-5 --environment-up=z --noise=0.01");
  settings =
      with_flags(settings, "--min-samples=32 --time=1.5 --texture=a.png --param=a=1,b=1,2,3");
  settings = with_flags(settings, "--zoom=2 --shift-x=0.1 --shift-y=-0.2 --key='frame=3 view=x'");
  settings = with_flags(settings, "--axes --scale-bar --scale-unit=mm --label='t = {time}'");
  settings = with_flags(settings, "--timestep=0.5 --legend-title='Speed, m/s'");
  settings =
      with_flags(settings, "--outline --depth-cue --depth-cue-distance=3 --floor --floor-at=-2");
  settings = with_flags(
      settings, "--assembly=1 --whole --center=protein --wrap --replicate=1,2,3 --frame=-2");
  const Settings copy = with_flags({}, flags_for(settings));
  for (const Setting& setting : all_settings()) {
    // Completed settings have an eye in its place.
    EXPECT_EQ(setting.get(settings).has_value(), setting.key != "view") << setting.key;
    EXPECT_EQ(setting.get(copy), setting.get(settings)) << setting.key;
  }
}

TEST(Settings, AnUnknownNameOrAWrongValueIsAnError) {
  for (const auto& [line, message] : {std::pair("--sampels=3", "did you mean \"samples\"?"),
                                      {"--fov=500", "--fov must be from"},
                                      {"--fov", "--fov needs a value"},
                                      {"fov=3", "--NAME=VALUE"},
                                      {"--view=z --eye=1,2,3", "not both"}}) {
    EXPECT_TRUE(refuses([text = line] { parse_flag_line(text); }, message));
  }
}

TEST(Settings, ASideComesBeforeTheSize) {
  const RenderSettings render = with_flags({}, "--width=5 --size=7x8 --size=9x10").render;
  EXPECT_EQ(std::pair(render.width, render.height), std::pair(5U, 10U));
}

/// The smallest gap between the spheres and an edge of the picture, in pixels.
std::uint32_t margin_of(const Scene& scene) {
  const Image image = render("cpu", scene).image;
  std::uint32_t margin = UINT32_MAX;
  for (std::uint32_t y = 0; y < image.height; ++y) {
    for (std::uint32_t x = 0; x < image.width; ++x) {
      if (image.at(x, y).blue == 1) continue;
      margin = std::min({margin, x, y, image.width - 1 - x, image.height - 1 - y});
    }
  }
  return margin;
}

TEST(Framing, ShowsEverySphereAndFillsThePicture) {
  for (const Vec3d step : {Vec3d{}, Vec3d{2, 0, 0}, Vec3d{0, 2, 0}, Vec3d{0, 0, 2}}) {
    for (const bool ortho : {false, true}) {
      for (const std::uint32_t width : {100U, 300U}) {
        Scene scene = empty_stage(Integrator::kAmbientOcclusion, kWhite, 1);
        scene.settings.render.width = width;
        scene.settings.render.height = 200;
        scene.settings.camera.ortho = ortho;
        for (int i = 0; i < 5; ++i) put(scene, {narrow(Vec3d{1e6, 0, 0} + step * i), 1}, {});
        const std::uint32_t margin = margin_of(scene);
        EXPECT_TRUE(margin >= 2 && margin <= 14) << margin;
      }
    }
  }
}

TEST(Scene, GrowingFileByFileSeldomMovesTheSpheres) {
  Scene scene;
  int moves = 0;
  for (int file = 0; file < 1000; ++file) {
    const std::size_t room = scene.spheres.capacity();
    scene.grow(10);
    moves += scene.spheres.capacity() == room ? 0 : 1;
  }
  EXPECT_LE(moves, 11);
}

TEST(Framing, LeavesOutAFloor) {
  Scene scene = load_scene("weekend");
  scene.settings.camera = {};
  complete_settings(scene);
  EXPECT_LT(length(*scene.settings.camera.eye), 70);
  EXPECT_FLOAT_EQ(static_cast<float>(*scene.settings.render.ao_distance), 3.2f);
}

TEST(Framing, LeavesOutWallsThatOutnumberTheSubject) {
  Scene scene;
  for (const Sphere& sphere : {Sphere{{0, 1, 0}, 1}, {{0, -1000, 0}, 1000}, {{0, 0, -1003}, 1000}})
    put(scene, sphere, kGrey);
  Scene upside_down = scene;
  complete_settings(scene);
  EXPECT_LT(length(*scene.settings.camera.eye), 10);
  EXPECT_TRUE(scene.notes.empty());
  upside_down.settings.camera.up = {0, -1, 0};
  complete_settings(upside_down);
  EXPECT_TRUE(contains(upside_down.notes.at(0), "inside a large sphere"));
}

TEST(Framing, FindsADirectionFromTheMiddleOfTheSpheres) {
  Scene scene = load_scene("flake:0");
  scene.settings.camera = {};
  scene.settings.camera.eye = {0, 0, 0};
  complete_settings(scene);
  EXPECT_EQ(normalize(*scene.settings.camera.target), (Vec3d{0, 0, -1}));
}

}  // namespace
}  // namespace spherelab::test
