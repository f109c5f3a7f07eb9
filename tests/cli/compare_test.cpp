#include <nlohmann/json.hpp>

#include "support/image/image_file.h"
#include "tests/support/errors.h"
#include "tests/support/program.h"
#include "tests/support/rendering.h"

namespace spherelab::test {
namespace {

using nlohmann::json;

void expect_keys(const json& object, std::initializer_list<const char*> keys) {
  for (const char* key : keys) EXPECT_TRUE(object.contains(key)) << key << " is not in " << object;
}

TEST(DiffCommand, GatesOnImages) {
  const Scratch scratch;
  run(scratch, "render --size 40x30 -o a.exr");
  run(scratch, "render --size 40x30 -o a.pfm");
  run(scratch, "render --size 40x30 -o b.pfm --background 2,2,2.001");
  EXPECT_EQ(run(scratch, "diff a.exr a.pfm").code, 0);
  EXPECT_EQ(run(scratch, "diff a.exr b.pfm --tolerance 0.002").code, 0);

  const Finished finished = run(scratch, "diff a.exr b.pfm --json -o where.png --overlay mask");
  EXPECT_EQ(finished.code, 1);
  const json report = json::parse(finished.out);
  EXPECT_EQ(std::tuple(report["reference"], report["identical"], report["results"].size()),
            std::tuple("a.exr", false, 1U));
  expect_keys(report["results"][0], {"name", "differing", "max_abs", "max_ulp", "rmse", "worst"});
  EXPECT_NEAR(report["results"][0]["max_abs"], 0.001, 1e-6);
  EXPECT_EQ(load_image(scratch.path("where.png")).image.width, 40);
}

TEST(DiffCommand, SaysWhetherAnyoneWouldSeeIt) {
  const Scratch scratch;
  scratch.write("a.ppm", "P6 1 1 255\n\x80\x80\x80");
  scratch.write("b.ppm", "P6 1 1 255\n\x86\x86\x86");
  const json row = json::parse(run(scratch, "diff a.ppm b.ppm --json").out)["results"][0];
  EXPECT_NEAR(row["flip"], 0.104422, 1e-4);
  EXPECT_NEAR(row["relative_mse"], 36 / (128 * 128 + 0.01 * 255 * 255), 1e-7);
  EXPECT_EQ(row["visible"], "yes");
  EXPECT_TRUE(contains(run(scratch, "diff a.ppm b.ppm").out, "0.00211  0.104     0.104  yes"));

  const json same = json::parse(run(scratch, "diff a.ppm a.ppm --json").out)["results"][0];
  EXPECT_EQ(std::tuple(same["flip"], same["relative_mse"], same["visible"]),
            std::tuple(0, 0, "no"));
  for (const std::string mode : {"flip", "relative"}) {
    EXPECT_EQ(run(scratch, "diff a.ppm b.ppm -o map.png --overlay " + mode).code, 1);
    EXPECT_EQ(load_image(scratch.path("map.png")).image.height, 51) << "with a scale";
  }
}

TEST(DiffCommand, RefusesWhatItCannotCompare) {
  const Scratch scratch;
  run(scratch, "render --size 4x3 -o a.png");
  run(scratch, "render --size 3x4 -o b.png");
  scratch.write("cut.png", scratch.read("a.png").substr(0, 60));
  for (const auto& [arguments, message] :
       {std::pair("a.png b.png", "a.png and b.png: the sizes differ: 4x3 and 3x4"),
        {"a.png cut.png", "cut.png: the PNG file is cut off"},
        {"a.png none.png", "cannot read none.png"},
        {"a.png", "name a second image"},
        {"a.png a.png --explain", "--explain is for a scene"},
        {"a.png a.png -o d.exr", ".png or .ppm"},
        {"--backend=cpu", "two variants or more"},
        {"--backend=cpu,cpu --pixel 7", "--pixel must be X,Y"}}) {
    const Finished finished = run(scratch, std::string("diff ") + arguments);
    EXPECT_EQ(finished.code, 2) << arguments;
    EXPECT_TRUE(contains(finished.err, message));
  }
  EXPECT_EQ(run(scratch, "diff", {"CUDA_VISIBLE_DEVICES="}).code, 3);
  EXPECT_EQ(run(scratch, "diff --size 4x4 --backend=cpu,ptx", {"CUDA_VISIBLE_DEVICES="}).code, 3);
}

TEST(DiffCommand, FindsTheBackendsIdentical) {
  REQUIRE_BACKEND("nvrtc");
  const Scratch scratch;
  const Finished finished = run(scratch, "diff weekend --size 99x51 --json");
  EXPECT_EQ(finished.code, 0);
  EXPECT_EQ(json::parse(finished.out)["results"].size(), 4);
}

TEST(DiffCommand, ExplainsFusion) {
  REQUIRE_BACKEND("nvrtc");
  const Scratch scratch;
  const Finished finished =
      run(scratch,
          "diff weekend --size 160x90 --backend=nvrtc,nvrtc:block=16x8:fmad=true --explain --json");
  EXPECT_EQ(finished.code, 1);
  const json row = json::parse(finished.out)["results"][0];
  EXPECT_EQ(row["causes"], json::array({"fmad"}));
  expect_keys(row["builds"], {"flags", "block", "fused instructions"});
  expect_keys(row["replay"]["first_parting"], {"sample", "bounce", "quantity"});
}

using Recording = BackendTest;
FOR_EVERY_BACKEND(Recording);

TEST_P(Recording, HasTheStepsOfTheCpu) {
  const Scratch scratch;
  for (const char* scene : {"classic", "cornell", "cloud:4"}) {
    const Finished finished =
        run(scratch,
            fmt::format("diff {} --size 33x21 --samples 18 --pixel 16,12 --json --backend=cpu,{}",
                        scene, GetParam()));
    const json replay = json::parse(finished.out)["results"][0]["replay"];
    EXPECT_EQ(replay["reproduced"], true) << scene;
    EXPECT_EQ(replay["first_parting"], nullptr) << scene;
  }
}

using BenchOn = BackendTest;
FOR_EVERY_BACKEND(BenchOn);

TEST_P(BenchOn, ReportsEveryKeyWarmAndCold) {
  const Scratch scratch;
  const std::string flags = " cloud:4 --size 16x16 --json --backend=" + GetParam();
  const Finished finished = run(scratch, "bench --seconds 0.01 --cold -o a.json -o a.csv" + flags);
  ASSERT_EQ(finished.code, 0) << finished.err;
  EXPECT_EQ(scratch.read("a.json"), finished.out);
  const json report = json::parse(finished.out);
  expect_keys(report, {"device", "driver", "toolkit", "version"});
  const json& row = report["results"][0];
  expect_keys(row,
              {"scene", "backend", "tree_ms", "mrays_per_s", "scene_bytes", "registers", "mean"});
  expect_keys(row["kernel_ms"], {"median", "p5", "p95"});
  for (const char* startup : {"startup_ms", "cold_startup_ms"}) {
    expect_keys(row[startup],
                {"context", "compile", "link", "load", "tree", "upload", "first_frame"});
  }
  EXPECT_EQ(row["hash"], json::parse(run(scratch, "render" + flags).out)["hash"]);
}

TEST_P(BenchOn, TheErrorIsHalfTheSquaredDifferenceOfTwoSeedsPictures) {
  const Scratch scratch;
  const std::string flags = " cornell --size 24x16 --samples 4 --backend=" + GetParam();
  run(scratch, "render --seed 4294967295 -o a.png" + flags);
  run(scratch, "render --seed 0 -o b.png" + flags);
  const double rmse =
      json::parse(run(scratch, "diff a.png b.png --json").out)["results"][0]["rmse"];
  ASSERT_GT(rmse, 0.01);
  const std::string bench = "bench --seed 4294967295 --seconds 0.01 --json" + flags;
  const json row = json::parse(run(scratch, bench).out)["results"][0];
  EXPECT_NEAR(row["mse"], rmse * rmse / 2, 1e-7);
  EXPECT_DOUBLE_EQ(row["mse_times_ms"],
                   row["mse"].get<double>() * row["kernel_ms"]["median"].get<double>());
  EXPECT_EQ(json::parse(run(scratch, bench + " --startup-only").out)["results"][0].at("mse"),
            nullptr);
}

TEST(BenchCommand, FindsASceneInItsBaselineThoughItsNameIsNotUtf8) {
  const Scratch scratch;
  scratch.write("caf\xe9.csv", "x,y,z,r\n0,0,0,1\n");
  const std::string bench = "bench caf\xe9.csv --size 16x16 --seconds 0.01 --json --backend=cpu";
  json old = json::parse(run(scratch, bench).out);
  old["results"][0]["kernel_ms"] = {{"median", 1e6}, {"p5", 1e6}, {"p95", 1e6}};
  scratch.write("old.json", old.dump());
  EXPECT_EQ(run(scratch, bench + " --baseline old.json").code, 0);
}

TEST(BenchCommand, ExitCodesFollowTheBaselineAndFailures) {
  const Scratch scratch;
  const std::string bench = "bench classic --size 64x64 --seconds 0.01 --json --backend=cpu";
  json old = json::parse(run(scratch, bench).out);
  const auto against = [&](double ms, const std::string& more = "") {
    old["results"][0]["kernel_ms"] = {{"median", ms}, {"p5", ms}, {"p95", ms}};
    scratch.write("old.json", old.dump());
    return run(scratch, bench + " --baseline old.json" + more);
  };
  EXPECT_EQ(against(1e6).code, 0);
  EXPECT_EQ(against(1e6, " --samples 2").code, 2);
  const Finished regressed = against(1e-6);
  EXPECT_EQ(regressed.code, 1);
  EXPECT_TRUE(contains(regressed.err, "classic on cpu regressed"));

  const Finished failed = run(scratch, bench + ",ptx", {"CUDA_VISIBLE_DEVICES="});
  EXPECT_EQ(failed.code, 3);
  const json rows = json::parse(failed.out)["results"];
  EXPECT_EQ(std::pair(rows[0]["failed"], rows[1]["failed"]), std::pair(json(false), json(true)));
}

}  // namespace
}  // namespace spherelab::test
