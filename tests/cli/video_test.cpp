#include <csignal>
#include <nlohmann/json.hpp>

#include "support/image/image_file.h"
#include "support/process/child.h"
#include "tests/support/errors.h"
#include "tests/support/falling.h"
#include "tests/support/flags.h"
#include "tests/support/program.h"
#include "tests/support/waiting.h"

// Movies: their files, their cameras and their colours.

namespace spherelab::test {
namespace {

using nlohmann::json;

class Movies : public testing::Test {
 protected:
  void SetUp() override {
    scratch.write("run.dump", falling_frames(5));
    scratch.write("still.dump", falling_frame(1));
  }

  Finished render(const std::string& words) const {
    return run(scratch, "render --size=32x24 --samples=1 --backend=cpu " + words, environment);
  }
  json filmed(const std::string& words) const {
    const Finished finished = render(words + " --json");
    EXPECT_EQ(finished.code, 0) << words << finished.err;
    return json::parse(finished.out);
  }
  Settings settings_in(const std::string& file) const {
    return with_flags({}, load_image(scratch.path(file)).settings);
  }

  /// It lists `encoder`, and otherwise runs `script` with the output in $out.
  void fake_ffmpeg(const std::string& script, const std::string& encoder = "libx264") {
    const std::string path = tools.write(
        "ffmpeg", fmt::format("#!/bin/sh\nfor out; do :; done\n"
                              "[ \"$out\" = -encoders ] && exec printf 'Encoders:\\n V {} x\\n'\n"
                              "echo \"$@\" > {}\n{}\n",
                              encoder, tools.path("words"), script));
    std::filesystem::permissions(path, std::filesystem::perms::owner_all);
    environment = {"SPHERELAB_FFMPEG=" + path};
  }

  Scratch scratch, tools;
  Words environment;
};

TEST_F(Movies, FfmpegGetsEveryFrameInOrderWithItsAnnotations) {
  fake_ffmpeg("cat > \"$out\"");
  const std::string flags = "run.dump --size=160x90 --label={frame} --axes --color-by=speed ";
  EXPECT_EQ(filmed(flags + "-o a.mp4 --fps 12.5")["frames"].size(), 5);
  EXPECT_TRUE(contains(tools.read("words"), "-video_size 160x90 -framerate 12.5"));
  filmed(flags + "--frames all -o %d.png");
  std::string pictures;
  for (int i = 0; i < 5; ++i) {
    const DisplayImage one =
        develop(load_image(scratch.path(fmt::format("{}.png", i))).image, {1, 1});
    pictures.append(reinterpret_cast<const char*>(one.pixels.data()), 4 * one.pixels.size());
  }
  EXPECT_TRUE(scratch.read("a.mp4") == pictures);
}

TEST_F(Movies, AnyNameIsOnlyAName) {
  fake_ffmpeg("cat > \"$out\"", "libopenh264");
  for (const std::string name : {"-y.mp4", "pipe:1.MP4", "100%d$(x);'.mov"}) {
    EXPECT_EQ(filmed("run.dump --frames :2 --output=" + name)["output"], name);
    EXPECT_EQ(scratch.read(name).size(), 2 * 32 * 24 * 4);
    EXPECT_FALSE(contains(tools.read("words"), name));
  }
  EXPECT_TRUE(contains(tools.read("words"), "-c:v libopenh264"));
}

TEST_F(Movies, AMissingFfmpegOrEncoderIsFoundBeforeTheSceneIsRead) {
  environment = {"PATH=" + tools.folder().string(), "SPHERELAB_FFMPEG="};
  Finished finished = render("absent.dump -o a.mp4");
  EXPECT_EQ(finished.code, 3);
  EXPECT_TRUE(contains(finished.err, "Install ffmpeg"));
  fake_ffmpeg("", "mpeg4");
  finished = render("absent.dump -o a.mp4");
  EXPECT_EQ(finished.code, 3);
  EXPECT_TRUE(contains(finished.err, "needs the encoder libx264"));
}

TEST_F(Movies, AFailureSaysWhyAndLeavesTheOldFile) {
  scratch.write("a.mp4", "old");
  const Words names = scratch.names();
  for (const auto& [script, message] :
       {std::pair("echo No memory >&2; exit 7", "No memory"),
        {"cat > \"$out\"; echo Disk full >&2; exit 1", "Disk full"},
        {"cat > \"$out\"; echo Error writing trailer >&2", "Error writing trailer"},
        {"cat > /dev/null", "wrote nothing"}}) {
    fake_ffmpeg(script);
    const Finished finished = render("run.dump -o a.mp4");
    EXPECT_EQ(finished.code, 2);
    EXPECT_TRUE(contains(finished.err, message));
    EXPECT_EQ(scratch.read("a.mp4"), "old");
    EXPECT_EQ(scratch.names(), names);
  }
}

TEST_F(Movies, AFailureEndsALongMovieAtOnce) {
  fake_ffmpeg("exit 7");
  EXPECT_TRUE(contains(render("still.dump --turntable 1000000 -o a.mp4").err,
                       "stopped early, with code 7"));
}

TEST_F(Movies, AnInterruptLeavesTheOldFile) {
  fake_ffmpeg("head -c 9000 > \"$out\"; touch " + tools.path("begun") + "; exec cat > /dev/null");
  scratch.write("a.mp4", "old");
  const Words names = scratch.names();
  const Program program(scratch, {{"render", "still.dump", "--size=32x24", "--backend=cpu",
                                   "--turntable=100000", "-o", "a.mp4"},
                                  environment});
  EXPECT_TRUE(eventually([&] { return std::filesystem::exists(tools.path("begun")); }));
  kill(program.id(), SIGINT);
  EXPECT_EQ(program.wait().code, 128 + SIGINT);
  EXPECT_EQ(scratch.read("a.mp4"), "old");
  EXPECT_EQ(scratch.names(), names);
}

TEST_F(Movies, WhatCannotWorkIsRefused) {
  fake_ffmpeg("cat > \"$out\"");
  for (const auto& [words, message] :
       {std::pair("run.dump -o a.mp4 --resume", "need a file for each picture"),
        {"run.dump -o a.mp4 --shard 0/2", "need a file for each picture"},
        {"run.dump -o a.mp4 --background transparent", "cannot be transparent"},
        {"run.dump -o a.mp4 --layers depth", "cannot hold layers"},
        {"run.dump -o a.mp4 --fps 0", "--fps must be from"},
        {"run.dump -o no/a.mp4", "cannot write"},
        {"run.dump -o a.avi", "a movie ends in .mp4"},
        {"run.dump --fps 24", "only for a movie"},
        {"still.dump -o a.mp4", "nothing would move"},
        {"still.dump --pictures 9", "nothing would move"},
        {"still.dump --key zoom=1 --key zoom=2 --frames 0:5", "--pictures N"},
        {"run.dump -o a.mp4 --label {time}", "--timestep"}}) {
    const Finished finished = render(words);
    EXPECT_EQ(finished.code, 2) << words;
    EXPECT_TRUE(contains(finished.err, message));
  }
  EXPECT_EQ(scratch.names(), (Words{"run.dump", "still.dump"}));
}

TEST_F(Movies, TheRealFfmpegMakesOneThatPlaysEverywhere) {
  if (run_child({"/usr/bin/env", "ffprobe", "-version"}, {}).code != 0)
    GTEST_SKIP() << "needs ffmpeg";
  const auto probe = [&](const std::string& name) {
    filmed("run.dump --size=65x47 --background=0.6,0.1,0.02 --fps=25 -o " + name);
    return json::parse(run_child({"ffprobe", "-v", "error", "-count_frames", "-show_streams", "-of",
                                  "json", scratch.path(name)},
                                 {})
                           .out)["streams"][0];
  };
  const json stream = probe("a.mp4");
  const json wanted{{"codec_name", "h264"},   {"pix_fmt", "yuv420p"},   {"width", 66},
                    {"height", 48},           {"color_space", "bt709"}, {"color_range", "tv"},
                    {"r_frame_rate", "25/1"}, {"nb_read_frames", "5"}};
  for (const auto& item : wanted.items()) EXPECT_EQ(stream[item.key()], item.value());
  EXPECT_LT(scratch.read("a.mp4").find("moov"), scratch.read("a.mp4").find("mdat"));

  // The first frame is empty. Its last pixel is one of those that were added.
  const std::string decoded =
      run_child({"ffmpeg", "-nostdin", "-i", scratch.path("a.mp4"), "-frames:v", "1", "-f",
                 "rawvideo", "-pix_fmt", "rgb24", "-"},
                {})
          .out;
  const Rgba8 color = tone_map({0.6f, 0.1f, 0.02f, 1}, Settings().tone_map());
  const auto from_end = [&](std::size_t back) {
    return static_cast<unsigned char>(decoded.at(decoded.size() - back));
  };
  EXPECT_NEAR(from_end(3), color.red, 3);
  EXPECT_NEAR(from_end(2), color.green, 3);
  EXPECT_NEAR(from_end(1), color.blue, 3);
  for (const char* name : {"a.mov", "a.mkv", "a.webm", "a.gif"})
    EXPECT_EQ(probe(name)["nb_read_frames"], "5") << name;
}

TEST_F(Movies, KeysWorkWithShardsResumingAndTheRecord) {
  scratch.write("a.toml",
                "[[camera.keys]]\nview = \"-y\"\n[[camera.keys]]\nview = \"x\"\nzoom = 4\n"
                "[[files]]\npath = \"run.dump\"\n");
  const json movie = filmed("a.toml --frames all -o f%d.png");
  EXPECT_NEAR(settings_in("f2.png").camera.zoom, 2, 1e-5);
  for (const char* shard : {"0/2", "1/2"})
    filmed(std::string("a.toml --frames all -o s%d.png --shard ") + shard);
  EXPECT_EQ(scratch.read("s3.png") + scratch.read("s4.png"),
            scratch.read("f3.png") + scratch.read("f4.png"));
  EXPECT_EQ(filmed("a.toml --frames all -o f%d.png --resume")["skipped"], 5);
  EXPECT_EQ(filmed("a.toml " + load_image(scratch.path("f3.png")).settings)["hash"],
            movie["frames"][3]["hash"]);
  filmed("a.toml --frame 2 -o one.png");
  EXPECT_NEAR(settings_in("one.png").camera.zoom, 2, 1e-5);
}

TEST_F(Movies, AStillSceneHasAsManyPicturesAsItsKeysOrAFlagSay) {
  EXPECT_EQ(filmed("still.dump --key zoom=1 --key frame=3 --frames all")["frames"].size(), 4);
  filmed("still.dump --key view=-y --key zoom=3 --turntable 4 --pictures 2 -o f%d.png");
  const Camera camera = settings_in("f1.png").camera;
  EXPECT_EQ(camera.zoom, 3);
  EXPECT_NEAR(normalize(*camera.eye - *camera.target).x, 1, 1e-9);
  const json slowed = filmed("run.dump --frames 1:3 --pictures 4");
  std::vector<int> frames;
  for (const json& picture : slowed["frames"]) frames.push_back(picture["frame"]);
  EXPECT_EQ(frames, (std::vector{1, 1, 2, 2}));
}

TEST_F(Movies, ClippedColoursAreCounted) {
  std::string text;
  for (int i = 0; i < 2003; ++i) {
    text += fmt::format("2\nProperties=species:S:1:pos:R:3:heat:R:1\nC 0 0 0 0\nC 3 0 0 {}\n",
                        i == 1 ? 50 : 1);
  }
  scratch.write("long.xyz", text);
  const std::string words = "long.xyz --color-by=heat --frames=::1001 ";
  EXPECT_FALSE(contains(render(words).err, "clipped"));
  const std::string sharded = "long.xyz --color-by=heat --frames=all --shard=1/1000";
  EXPECT_TRUE(contains(render(sharded).err,
                       "clipped in 1 of 3 frames, whose values go beyond the "
                       "range 0 to 1; --color-range=0,50"));
  EXPECT_FALSE(contains(render(sharded + " --color-range=0,1").err, "clipped"));
}

TEST_F(Movies, ALinearPictureSaysWhatItCannotShow) {
  EXPECT_TRUE(contains(render("still.dump --axes --label=a -o a.exr").err, "has no axes or label"));
}

}  // namespace
}  // namespace spherelab::test
