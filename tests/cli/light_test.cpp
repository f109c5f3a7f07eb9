#include <nlohmann/json.hpp>

#include "scenes/load/toml_writer.h"
#include "support/image/image_file.h"
#include "support/image/netpbm.h"
#include "tests/support/errors.h"
#include "tests/support/flags.h"
#include "tests/support/program.h"
#include "tests/support/scenes.h"

namespace spherelab::test {
namespace {

using nlohmann::json;

class LightFlags : public testing::Test {
 protected:
  void SetUp() override {
    write_sky("sky.pfm", 2);
    scratch.write("ball.csv", "x,y,z,radius,red,green,blue\n0,0,0,1,1,1,1\n");
  }

  void write_sky(const std::string& name, float value) const {
    Image picture(4, 2);
    std::ranges::fill(picture.pixels, Rgba{value, value, value, 1});
    scratch.write(name, encode_pfm(picture));
  }

  Finished render(const std::string& words) const {
    return run(scratch, "render --size=16x16 --backend=cpu --json " + words);
  }

  json report_of(const std::string& words) const {
    const Finished finished = render(words);
    EXPECT_EQ(finished.code, 0) << words << finished.err;
    return json::parse(finished.out);
  }

  Scratch scratch;
};

TEST_F(LightFlags, AnEnvironmentLightsDataUnlessTheIntegratorIsNamed) {
  EXPECT_EQ(report_of("ball.csv --environment sky.pfm")["mean"], 2);
  const Finished studio = render("ball.csv --environment sky.pfm --integrator studio");
  EXPECT_TRUE(contains(studio.err, "only a backdrop"));
  EXPECT_LT(json::parse(studio.out)["mean"], 1.8);
  EXPECT_TRUE(
      contains(render("ball.csv --environment-turn 9").err, "nothing without --environment"));
}

TEST_F(LightFlags, ASceneFileNamesItsEnvironmentFromItsOwnFolder) {
  create_directory(scratch.folder() / "set");
  write_sky("set/sky.pfm", 3);
  scratch.write("set/a.toml",
                "[render]\nenvironment = \"sky.pfm\"\n[[files]]\npath = \"../ball.csv\"\n");
  EXPECT_EQ(report_of("set/a.toml")["mean"], 3);
  EXPECT_EQ(report_of("set/a.toml --environment sky.pfm")["mean"], 2);
  EXPECT_LT(report_of("set/a.toml --environment none")["mean"], 1);
}

TEST_F(LightFlags, APngsSettingsGiveItAgain) {
  const json first = report_of(
      "cornell --environment sky.pfm --environment-turn -30 --environment-up z "
      "--background 0,0,1 --noise 0.05 -o a.png");
  const Settings settings = with_flags({}, load_image(scratch.path("a.png")).settings);
  EXPECT_EQ(settings.render.environment_turn, -30);
  EXPECT_EQ(settings.render.background.kind, BackgroundKind::kColor);
  EXPECT_EQ(report_of("cornell -o b.png " + flags_for(settings))["hash"], first["hash"]);
}

TEST_F(LightFlags, ABadEnvironmentIsRefusedWithTheCause) {
  write_sky("inf.pfm", INFINITY);
  scratch.write("cube.pfm", encode_pfm(Image(4, 24)));
  report_of("ball.csv -o photo.png");
  for (const auto& [words, cause] : {std::pair("gone.exr", "gone.exr"),
                                     {"photo.png", "photo.png: an environment needs linear light"},
                                     {"inf.pfm", "inf.pfm: pixel 0,0 is not finite"},
                                     {"ball.csv", "HDR or EXR"},
                                     {"cube.pfm", "a cube map"},
                                     {"sky.pfm -o sky.pfm", "sky.pfm"}}) {
    const Finished finished = render(std::string("weekend --environment ") + words);
    EXPECT_EQ(finished.code, 2) << words;
    EXPECT_TRUE(contains(finished.err, cause));
  }
  EXPECT_EQ(load_image(scratch.path("sky.pfm")).image.width, 4);
}

TEST_F(LightFlags, ResumingNoticesAnotherPictureUnderTheSameName) {
  const std::string words = "ball.csv --environment sky.pfm --resume";
  report_of(words);
  EXPECT_EQ(report_of(words)["skipped"], 1);
  write_sky("sky.pfm", 1);
  EXPECT_EQ(report_of(words)["redone"][0]["reason"], "the environment's picture has changed");
}

TEST_F(LightFlags, NoiseSaysWhatItTookAndWhatItMissed) {
  const Finished clean = render("ball.csv --environment sky.pfm --noise 0.01");
  EXPECT_EQ(json::parse(clean.out)["mean_samples"], 16);
  EXPECT_TRUE(contains(clean.err, "all are clean"));
  const Finished capped = render("cornell --samples 16 --noise 0.001");
  EXPECT_EQ(json::parse(capped.out)["noisy_pixels"], 256);
  EXPECT_TRUE(contains(capped.err, "100% were not clean at the last of 16"));
  EXPECT_TRUE(contains(render("cornell --samples 8 --noise 0.01").err, "no pixel before 16"));
}

TEST_F(LightFlags, RoughnessIsReadAndWrittenWithItsMaterial) {
  const Scene scene = load_scene(source_path("assets/scenes/dusk.toml"));
  write_toml(scratch.path("copy.toml"), scene);
  const std::string few = " --samples 4 -o a.png";
  EXPECT_EQ(report_of("copy.toml" + few)["hash"],
            report_of(source_path("assets/scenes/dusk.toml").string() + few)["hash"]);
  EXPECT_EQ(scene.materials[scene.surfaces[1].material].roughness, 0.4f);

  scratch.write("both.toml", "[materials.a]\ntype = \"metal\"\nroughness = 0.2\nfuzz = 0.2\n");
  EXPECT_TRUE(contains(render("both.toml").err, "both.toml:4: give roughness or fuzz, not both"));
  scratch.write("matte.toml", "[materials.a]\nroughness = 0.2\n");
  EXPECT_TRUE(contains(render("matte.toml").err, "matte.toml:2: roughness does nothing"));
}

TEST_F(LightFlags, AnEnvironmentStandsUprightAroundDataAndSaysWhereItDoesNot) {
  report_of("ball.csv --environment sky.pfm -o a.png");
  const Settings settings = with_flags({}, load_image(scratch.path("a.png")).settings);
  EXPECT_EQ(settings.render.environment_up, (Vec3d{0, 0, 1}));
  EXPECT_TRUE(
      contains(render("weekend --samples 1 --up z --environment sky.pfm").err, "--environment-up"));
}

}  // namespace
}  // namespace spherelab::test
