#include <map>
#include <nlohmann/json.hpp>

#include "app/render/picture_record.h"
#include "tests/support/errors.h"
#include "tests/support/falling.h"
#include "tests/support/flags.h"
#include "tests/support/program.h"

namespace spherelab::test {
namespace {

using nlohmann::json;
using Reasons = std::map<std::string, std::string>;

class Resuming : public testing::Test {
 protected:
  void SetUp() override { scratch.write("run.dump", falling_frames(4)); }

  Finished render(const std::string& words) const {
    Finished finished = run(
        scratch, "render --size=32x24 --samples=2 --color-by=speed --backend=cpu --json " + words);
    EXPECT_EQ(finished.code, 0) << words << finished.err;
    return finished;
  }

  /// Why each picture was rendered. A new one has no reason.
  Reasons resumed(const std::string& words) const {
    const json report = json::parse(render(words + " --resume").out);
    Reasons reasons;
    for (const json& picture : report["frames"]) reasons[picture["output"]] = "";
    for (const json& picture : report["redone"]) reasons.at(picture["output"]) = picture["reason"];
    return reasons;
  }

  Settings settings_in(const std::string& file) const {
    return with_flags({}, load_image(scratch.path(file)).settings);
  }

  Scratch scratch;
};

TEST_F(Resuming, AGrownTrajectoryKeepsItsPicturesAndItsCamera) {
  const std::string movie = "run.dump --frames all -o f%d.png";
  render(movie);
  scratch.write("run.dump", falling_frames(6));
  EXPECT_EQ(resumed(movie + " --shard 0/2"), (Reasons{{"f4.png", ""}}));
  EXPECT_EQ(resumed(movie + " --shard 1/2"), (Reasons{{"f5.png", ""}}));
  EXPECT_EQ(settings_in("f5.png").camera, settings_in("f0.png").camera);
  EXPECT_EQ(settings_in("f5.png").data.style.color_range, (Range{1, 4}));
  EXPECT_TRUE(contains(render(movie + " --resume").err, "suit frames 0 to 3, as in the finished"));
  EXPECT_EQ(resumed("run.dump --frames 2:3 -o f%d.png"), Reasons{});

  // Once all must be redone, the camera suits all.
  EXPECT_EQ(resumed(movie + " --view z").size(), 6);
  EXPECT_EQ(settings_in("f0.png").data.style.color_range, (Range{1, 6}));
}

TEST_F(Resuming, ATrialOfTheFirstFramesDoesNotSetTheCamera) {
  render("run.dump --frames :2 -o f%d.png");
  EXPECT_TRUE(
      contains(resumed("run.dump --frames all -o f%d.png").at("f1.png"), "follow the data"));
  EXPECT_EQ(settings_in("f1.png").data.style.color_range, (Range{1, 4}));
}

TEST_F(Resuming, OnlyTheFrameThatChangedIsRedoneInEveryFormat) {
  for (const std::string format : {"png", "exr", "ppm", "pfm"}) {
    const std::string movie = "run.dump --frames all -o f%d." + format;
    scratch.write("run.dump", falling_frames(4));
    EXPECT_EQ(resumed(movie).size(), 4);
    std::string changed = falling_frame(2);
    changed.replace(changed.find("\n1 0 0 "), 7, "\n1 0.5 0 ");
    scratch.write("run.dump", falling_frames(2) + changed + falling_frame(3));
    scratch.write("f1." + format, scratch.read("f1." + format).substr(0, 500));
    EXPECT_EQ(resumed(movie), (Reasons{{"f1." + format, "the file is cut off or damaged"},
                                       {"f2." + format, "the spheres have changed"}}));
    EXPECT_EQ(resumed(movie), Reasons{});
    EXPECT_TRUE(
        contains(render(movie + " --resume --seed 1 --depth 2").err,
                 "rendering f0." + format +
                     " and 3 more again, because the settings have changed: --depth, --seed"));
  }
}

TEST_F(Resuming, ExposureShowsOnlyInEightBits) {
  for (const std::string name : {"a.png", "a.exr"}) {
    render("run.dump --frame 1 -o " + name);
    EXPECT_EQ(resumed("run.dump --frame 1 --exposure 1 -o " + name).size(),
              name == "a.png" ? 1 : 0);
  }
}

TEST_F(Resuming, ASidecarSpeaksOnlyForTheBytesThatItWasWrittenWith) {
  resumed("run.dump --frame 1 -o a.pfm");
  render("run.dump --frame 1 --seed 1 -o a.pfm");
  EXPECT_TRUE(contains(resumed("run.dump --frame 1 -o a.pfm").at("a.pfm"), "only under --resume"));
}

TEST_F(Resuming, WhatASceneHoldsCountsAndNotItsNameOrAge) {
  const std::string scene =
      "[camera]\neye = [9, 9, 9]\ntarget = [0, 0, 0]\n[[files]]\npath = "
      "\"run.dump\"\n[[spheres]]\ncenter = [0, 0, 0]\nradius = 0.5\n";
  scratch.write("a.toml", scene);
  render("a.toml --frame 1 -o f.png");
  scratch.write("b.toml", scene + "# A remark.\n");
  EXPECT_EQ(resumed("b.toml --frame 1 -o f.png"), Reasons{});
  scratch.write("b.toml", scene + "color = [1, 0, 0]\n");
  EXPECT_EQ(resumed("b.toml --frame 1 -o f.png"), (Reasons{{"f.png", "the spheres have changed"}}));
}

TEST_F(Resuming, APngWithNoDigestIsKeptWhileItIsNewerThanItsData) {
  render("run.dump --frame 1 -o f.png");
  const std::string bare = encode_png(DisplayImage(32, 24));
  Metadata metadata = png_metadata(scratch.read("f.png"));
  metadata.resize(5);
  ASSERT_EQ(metadata.back().first, "Hash");
  scratch.write("f.png", with_metadata(bare, metadata, 1));
  EXPECT_EQ(resumed("run.dump --frame 1 -o f.png"), Reasons{});
  std::filesystem::last_write_time(
      scratch.path("run.dump"),
      std::filesystem::file_time_type::clock::now() + std::chrono::minutes(1));
  EXPECT_EQ(resumed("run.dump --frame 1 -o f.png"), (Reasons{{"f.png", "run.dump is newer"}}));
}

TEST(Recorder, TellsArithmeticAndCodeApartButNotBackendsOrBlocks) {
  const Scratch scratch;
  const auto record = [&](const std::string& variant) {
    return Recorder(parse_variant(variant).options, {}, ImageFormat::kExr).record({}, {}, {}, "");
  };
  EXPECT_EQ(record("cpu"), record("nvrtc:specialize:block=16x8"));
  EXPECT_NE(record("nvrtc"), record("nvrtc:math=fast"));
  scratch.write("shade.h", "// One.\n");
  const std::string shaded = "nvrtc:shader=" + scratch.write("a.cu", "#include \"shade.h\"\n");
  const Metadata before = record(shaded);
  EXPECT_NE(before, record("nvrtc"));
  scratch.write("shade.h", "// Two.\n");
  EXPECT_NE(before, record(shaded));
}

}  // namespace
}  // namespace spherelab::test
