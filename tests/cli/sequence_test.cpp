#include <nlohmann/json.hpp>

#include "app/render/output_name.h"
#include "scenes/model/round_numbers.h"
#include "support/image/image_file.h"
#include "support/process/child.h"
#include "tests/support/errors.h"
#include "tests/support/falling.h"
#include "tests/support/flags.h"
#include "tests/support/program.h"
#include "tests/support/rendering.h"

namespace spherelab::test {
namespace {

using nlohmann::json;

constexpr const char* kSmall = "--size=64x48 --samples=2 --color-by=speed";

class Filming : public testing::Test {
 protected:
  void SetUp() override { scratch.write("run.dump", falling_frames(7)); }

  Finished render(const std::string& words, const Words& environment = {}) const {
    return run(scratch, fmt::format("render {} --backend=cpu {}", kSmall, words), environment);
  }

  json filmed(const std::string& words, const Words& environment = {}) const {
    const Finished finished = render(words + " --json", environment);
    EXPECT_EQ(finished.code, 0) << words << finished.err;
    return json::parse(finished.out);
  }

  std::vector<int> frames_in(const std::string& words, const Words& environment = {}) const {
    const json report = filmed("run.dump " + words, environment);
    std::vector<int> frames;
    for (const json& picture : report["frames"]) frames.push_back(picture["frame"]);
    return frames;
  }

  /// The files PREFIX0.png to PREFIX6.png, end to end.
  std::string reel(const std::string& prefix) const {
    std::string bytes;
    for (int i = 0; i < 7; ++i) bytes += scratch.read(fmt::format("{}{}.png", prefix, i));
    return bytes;
  }

  Settings settings_in(const std::string& file) const {
    return with_flags({}, load_image(scratch.path(file)).settings);
  }

  Scratch scratch;
};

TEST_F(Filming, FramesAreSlicedAsInPython) {
  EXPECT_EQ(frames_in("--frames 1:6:2"), (std::vector{1, 3, 5}));
  EXPECT_EQ(scratch.names(), (Words{"run-0001.png", "run-0003.png", "run-0005.png", "run.dump"}));
  EXPECT_EQ(frames_in("--frames :2"), (std::vector{0, 1}));
  EXPECT_EQ(frames_in("--frames 5:99"), (std::vector{5, 6}));
  EXPECT_EQ(frames_in("--frames -1"), std::vector{6});
  EXPECT_EQ(frames_in("--frames -3:-1"), (std::vector{4, 5}));
  EXPECT_EQ(frames_in("--frame 2"), std::vector{2});
}

TEST_F(Filming, CameraAndColoursSuitBothEndsAndStay) {
  const Finished finished = render("run.dump --frames all -o f%d.png");
  EXPECT_TRUE(contains(finished.err, "frame 0 has no particles"));
  const Settings first = settings_in("f0.png");
  EXPECT_EQ(first.data.style.color_range, (Range{1, 7}));
  EXPECT_EQ(first.camera.target->z, -2.5);
  Settings last = settings_in("f6.png");
  last.data.frame = 0;
  EXPECT_EQ(flags_for(last), flags_for(first));
  EXPECT_NE(scratch.read("f5.png").size(), scratch.read("f0.png").size());
}

TEST_F(Filming, APicturesSettingsRenderItAgain) {
  const json movie = filmed("run.dump --frames all --cell --types 1=Cu --slice z -o f%d.png");
  EXPECT_EQ(filmed("run.dump " + load_image(scratch.path("f4.png")).settings)["hash"],
            movie["frames"][4]["hash"]);
}

TEST_F(Filming, ASeriesEqualsOneFileAndAPipeEqualsTheFiles) {
  for (int step = 0; step < 7; ++step)
    scratch.write(fmt::format("s{}.dump", step * step * 500), falling_frame(step));
  const auto hashes = [&](const std::string& scene) {
    const json report = filmed(scene + " --frames all -o f%d.png");
    Words all;
    for (const json& picture : report["frames"]) all.push_back(picture["hash"]);
    return all;
  };
  const Words series = hashes("s*.dump");
  EXPECT_EQ(hashes("s0.dump s12500.dump s18000.dump s2000.dump s4500.dump s500.dump s8000.dump"),
            series);
  EXPECT_EQ(hashes("run.dump"), series);
  EXPECT_EQ(render("run.dump --frames all -o -").out, reel("f"));
}

TEST_F(Filming, AFrameFarLargerThanTheEndsIsWhole) {
  std::string frames;
  for (const int count : {3, 5, 100'000, 7, 3}) {
    frames += fmt::format("{}\nProperties=species:S:1:pos:R:3:speed:R:1\n", count);
    for (int i = count; i-- > 0;)
      frames +=
          fmt::format("C {} {} {} {}\n", 3 * (i % 50), 3 * (i / 50 % 50), i / 2500 * 3, i % 3);
  }
  scratch.write("swell.xyz", frames);
  filmed("swell.xyz --frames all -o f%d.png");
  for (const std::string name : {"f1.png", "f2.png", "f3.png"}) {
    filmed("swell.xyz -o alone.png " + load_image(scratch.path(name)).settings);
    const auto pixels_in = [&](const std::string& file) {
      const std::string png = scratch.read(file);
      return png.substr(png.find("IDAT"));
    };
    EXPECT_TRUE(pixels_in(name) == pixels_in("alone.png")) << name;
  }
}

TEST_F(Filming, AHalfWrittenLastFrameIsLeftOutWithANote) {
  scratch.write("run.dump", falling_frames(3) + falling_frame(3).substr(0, 170));
  EXPECT_EQ(frames_in("--frames all"), (std::vector{0, 1, 2}));
  EXPECT_TRUE(contains(render("run.dump --frames all").err, "left out as half-written"));
}

TEST_F(Filming, AStillFileStaysWhileAnotherMoves) {
  scratch.write("wall.csv", "x,y,z,r,speed\n0,0,-12,3,0\n");
  scratch.write("both.toml", "[[files]]\npath = \"wall.csv\"\n[[files]]\npath = \"run.dump\"\n");
  const json facts = json::parse(run(scratch, "info both.toml --frame 6 --json").out);
  EXPECT_EQ(facts["frames"], 7);
  EXPECT_EQ(facts["spheres"], 21);
  EXPECT_EQ(facts["min"][2], -12);
}

TEST_F(Filming, ATurntableGoesRoundTheTarget) {
  filmed("run.dump --frame 1 --view x --turntable 4 -o t%d.png");
  const std::array<Vec3d, 4> sides{{{1, 0, 0}, {0, 1, 0}, {-1, 0, 0}, {0, -1, 0}}};
  for (std::size_t i = 0; i < sides.size(); ++i) {
    const Camera camera = settings_in(fmt::format("t{}.png", i)).camera;
    EXPECT_LT(length(normalize(*camera.eye - *camera.target) - sides[i]), 1e-9) << i;
  }
  EXPECT_EQ(frames_in("--frames 1:4 --turntable 100"), (std::vector{1, 2, 3}));
}

TEST_F(Filming, ResumingRedoesWhatIsMissingCutOffOrOfOtherSettings) {
  filmed("run.dump --frames all -o f%d.png");
  const std::string whole = reel("f");
  std::filesystem::remove(scratch.path("f2.png"));
  scratch.write("f3.png", scratch.read("f3.png").substr(0, 700));
  scratch.write("f4.png", "");
  filmed("run.dump --frame 5 -o f5.png");
  EXPECT_EQ(frames_in("--frames all -o f%d.png --resume"), (std::vector{2, 3, 4, 5}));
  EXPECT_EQ(reel("f"), whole);
  EXPECT_EQ(filmed("run.dump --frames all -o f%d.png --resume")["skipped"], 7);
}

TEST_F(Filming, APipeGetsThePicturesBeforeABrokenFrame) {
  const std::string before = render("run.dump --frames all -o -").out;
  std::string broken = falling_frame(4);
  broken.replace(broken.rfind("\n1 "), 3, "\n1 x");
  scratch.write("run.dump", falling_frames(4) + broken + falling_frame(5) + falling_frame(6));
  const Finished finished = render("run.dump --frames all -o -");
  EXPECT_EQ(finished.code, 2);
  std::size_t end = 0;
  for (int i = 0; i < 4; ++i) end = before.find("IEND", end) + 8;
  EXPECT_EQ(finished.out, before.substr(0, end));
}

TEST_F(Filming, APercentSignInTheNameOfDataStaysOne) {
  scratch.write("5%dopant.dump", falling_frames(2));
  EXPECT_EQ(filmed("5%dopant.dump --frames 1")["output"], "5%dopant-0001.png");
}

TEST_F(Filming, ShardsAndRanksMakeTheSameFiles) {
  filmed("run.dump --frames all -o one%d.png");
  for (int i = 0; i < 9; ++i)
    filmed(fmt::format("run.dump --frames all -o shard%d.png --shard {}/9", i));
  EXPECT_EQ(reel("shard"), reel("one"));
  const Words srun{"SLURM_PROCID=1", "SLURM_STEP_NUM_TASKS=3", "SLURM_LOCALID=1"};
  EXPECT_EQ(frames_in("--frames all --distribute", srun), (std::vector{1, 4}));
  EXPECT_EQ(frames_in("--frames all --distribute --shard 1/2", srun), std::vector{3});
  // A batch script has these too, though nothing will start the other ranks.
  EXPECT_EQ(render("run.dump --frames all --distribute",
                   {"SLURM_PROCID=0", "SLURM_NTASKS=3", "SLURM_LOCALID=0"})
                .code,
            2);
}

TEST_F(Filming, OpenMpiSharesTheFramesOut) {
  if (run_child({"/usr/bin/env", "mpirun", "--version"}, {}).out.find("Open MPI") ==
      std::string::npos)
    GTEST_SKIP() << "needs Open MPI";
  filmed("run.dump --frames all -o one%d.png");
  const ChildResult ranks =
      run_child({"/usr/bin/env", "--chdir", scratch.folder(), "mpirun", "--allow-run-as-root",
                 "--oversubscribe", "-n", "3", beside_tests("spherelab"), "render", "run.dump",
                 "--size=64x48", "--samples=2", "--color-by=speed", "--backend=cpu", "--frames=all",
                 "--distribute", "-o", "rank%d.png"},
                {"OMPI_MCA_plm_rsh_agent=false"});
  ASSERT_EQ(ranks.code, 0) << ranks.err;
  EXPECT_TRUE(contains(ranks.err, "3 pictures"));
  EXPECT_TRUE(contains(ranks.err, "2 pictures"));
  EXPECT_EQ(reel("rank"), reel("one"));
}

TEST_F(Filming, MistakesAreNamedBeforeAnythingIsWritten) {
  for (const auto& [words, message] : {std::pair("--frames all -o a.png", "put %04d in it"),
                                       {"--frames 7:", "has no frame 7, only 0 to 6"},
                                       {"--frames 2:2", "the end is not included"},
                                       {"--frames 1:2:0", "the step must be"},
                                       {"--frames 1-3", "a frame must be"},
                                       {"--frames all --shard 2/2", "counts from 0"},
                                       {"--frames all --shard 0/2 -o -", "need files"},
                                       {"--distribute", "needs mpirun or srun"},
                                       {"--frames 1 --frame 2", "not both"},
                                       {"weekend", "stray word"}}) {
    const Finished finished = render(std::string("run.dump ") + words);
    EXPECT_EQ(finished.code, 2) << words;
    EXPECT_TRUE(contains(finished.err, message));
  }
  EXPECT_EQ(scratch.names(), Words{"run.dump"});
}

using FilmingOn = BackendTest;
FOR_EVERY_BACKEND(FilmingOn);

TEST_P(FilmingOn, EveryFrameHasTheBytesOfTheCpu) {
  const Scratch scratch;
  scratch.write("run.dump", falling_frames(4));
  const auto film = [&](const std::string& backend) {
    const Finished finished =
        run(scratch,
            fmt::format("render run.dump {} --frames all --cell --json --distribute --backend={}",
                        kSmall, backend),
            {"SLURM_PROCID=0", "SLURM_STEP_NUM_TASKS=1", "SLURM_LOCALID=0"});
    EXPECT_EQ(finished.code, 0) << finished.err;
    const std::string png = scratch.read("run-0003.png");
    return std::pair(json::parse(finished.out)["frames"], png.substr(png.find("IDAT")));
  };
  EXPECT_EQ(film(GetParam()), film("cpu"));
}

TEST(OutputNames, OnlyAMarkForTheNumberIsReplaced) {
  EXPECT_EQ(OutputName("50% %s %n/%03d-%d.png").of(7), "50% %s %n/007-7.png");
  EXPECT_EQ(OutputName("5%%dopant-%2d.png").of(7), "5%dopant-07.png");
  EXPECT_FALSE(OutputName("100%.png").is_numbered());
  EXPECT_EQ(stem_of("a/run.*.dump.gz"), "run");
  EXPECT_EQ(stem_of("%04d.xyz"), "frame");
}

TEST(Legends, TicksAreRoundAndTellValuesApart) {
  const auto labels = [](Range range) {
    Words all;
    for (const Tick& tick : ticks_for(range)) all.push_back(tick.label);
    return all;
  };
  EXPECT_EQ(labels({0, 1}), (Words{"0", "0.2", "0.4", "0.6", "0.8", "1"}));
  EXPECT_EQ(labels({12, -7}), (Words{"\u22125", "0", "5", "10"}));
  EXPECT_EQ(labels({1e6, 1e6 + 1})[1], "1000000.2");
}

TEST_F(Filming, TheColourBarIsInThePictureButNotInItsHash) {
  const std::string words =
      "run.dump --frame 3 --size 640x360 --samples 1 --background transparent";
  const json with = filmed(words + " -o with.png");
  const std::string same = "run.dump " + load_image(scratch.path("with.png")).settings;
  EXPECT_EQ(with["hash"], filmed(same + " --color-bar=false -o without.png")["hash"]);
  const auto colors_at_edge = [&](const char* file) {
    const Image image = load_image(scratch.path(file)).image;
    int yellow = 0;
    for (std::uint32_t i = 0; i < image.pixels.size(); ++i) {
      yellow += i % 640 > 540 && image.pixels[i].red > 0.9f && image.pixels[i].blue < 0.2f ? 1 : 0;
    }
    return yellow;
  };
  EXPECT_GT(colors_at_edge("with.png"), 20);
  EXPECT_EQ(colors_at_edge("without.png"), 0);
}

}  // namespace
}  // namespace spherelab::test
