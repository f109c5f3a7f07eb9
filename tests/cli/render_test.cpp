#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

#include <csignal>
#include <nlohmann/json.hpp>

#include "app/render/picture_record.h"
#include "support/build_config.h"
#include "support/image/summary.h"
#include "tests/support/errors.h"
#include "tests/support/program.h"
#include "tests/support/rendering.h"

namespace spherelab::test {
namespace {

using nlohmann::json;

TEST(Render, WithNoArgumentsWritesClassic) {
  const Scratch scratch;
  const Finished finished = run(scratch, "render");
  EXPECT_EQ(finished.code, 0);
  EXPECT_EQ(finished.out, "");
  EXPECT_TRUE(contains(finished.err, "auto chose"));
  EXPECT_EQ(scratch.names(), std::vector<std::string>{"classic.png"});
}

using RenderOn = BackendTest;
FOR_EVERY_BACKEND(RenderOn);

TEST_P(RenderOn, ReportsThePictureAsJson) {
  const Scratch scratch;
  const Finished finished = run(
      scratch, "render weekend --size 31x17 --samples 3 --json -o a.exr --backend=" + GetParam());
  ASSERT_EQ(finished.code, 0) << finished.err;
  json report = json::parse(finished.out);
  EXPECT_GT(report["timing_ms"]["kernel"], 0);
  const Image image = render("cpu", small_scene("weekend", 31, 17, 3)).image;
  const json expected{{"backend", GetParam()},  {"output", "a.exr"}, {"width", 31},
                      {"height", 17},           {"samples", 3},      {"hash", hash_of(image)},
                      {"mean", mean_of(image)}, {"non_finite", 0}};
  for (const auto& [key, value] : expected.items()) EXPECT_EQ(report[key], value) << key;
}

TEST(Render, ThePngRecordsFlagsThatMakeItAgain) {
  const Scratch scratch;
  scratch.write("balls.csv", "x,y,z,r\n0,0,0,1\n1.1,1,1,0.7\n");
  run(scratch,
      "render balls.csv --backend=cpu --size 20x10 --seed 9 --ortho --background 0.1,0.2,0.3");
  const std::string png = scratch.read("balls.png");
  EXPECT_TRUE(contains(png, std::string("Variant\0cpu", 11)));
  EXPECT_TRUE(contains(png, fmt::format("spherelab {}", build::kVersion)));
  const std::size_t start = png.find("--eye=");
  const std::string flags = png.substr(start, png.find("--exposure=0", start) - start);
  EXPECT_EQ(run(scratch, "render balls.csv --backend=cpu -o - " + flags).out, png);
}

TEST(Render, BadInputGetsOneMessageAndLeavesTheOldFile) {
  const Scratch scratch;
  scratch.write("out.png", "old");
  scratch.write("bad.toml", "[camera]\nfvo = 1\n");
  for (const auto& [arguments, message] : std::vector<std::pair<std::string, std::string>>{
           {"bad.toml", "bad.toml:2: unknown key"},
           {"--samles 3", R"(unknown flag "--samles" (did you mean "--samples"?))"},
           {"--samples", "--samples needs a value"},
           {"--samples --quiet", "--samples needs a value"},
           {"--samples 5000000000", "--samples must be a whole number"},
           {"--fov 30abc", R"(--fov must be a number, not "30abc")"},
           {"--eye 1,2", "--eye must be three numbers"},
           {"--eye 0,0,-20", "eye and target are the same point"},
           {"--size 0x5", "--size: width must be"},
           {"--size 30000x30000", "more than 268435456 pixels"},
           {"--ortho=maybe", "--ortho is a switch"},
           {"--threads 0", "--threads must be"},
           {"--backend cpu:math=fast", "cpu has only math=strict"},
           {"classic weekend", R"(stray word "weekend")"},
           {"-o out.jpg", R"(unknown image extension ".jpg")"},
           {"-o no/out.png", "cannot write no/out.png"},
           {"-o - --json", "cannot share standard output"},
           {"--" + std::string(100000, 'a'), "unknown flag"}}) {
    const Finished finished = run(scratch, "render -o out.png " + arguments);
    EXPECT_EQ(finished.code, 2) << message;
    EXPECT_TRUE(contains(finished.err, message));
    EXPECT_EQ(finished.err.find('\n'), finished.err.size() - 1) << finished.err;
  }
  EXPECT_EQ(scratch.read("out.png"), "old");
}

TEST(Render, AnUnavailableBackendIsAnErrorWithARemedy) {
  const Scratch scratch;
  for (const std::string backend : {"aot", "ptx", "nvrtc"}) {
    const Finished finished =
        run(scratch, "render --json --backend=" + backend, {"CUDA_VISIBLE_DEVICES="});
    EXPECT_EQ(finished.code, 3);
    EXPECT_EQ(finished.out, "");
    EXPECT_TRUE(contains(finished.err, "backend " + backend + " is unavailable"));
    EXPECT_TRUE(contains(finished.err, "--backend=cpu"));
  }
  EXPECT_TRUE(scratch.names().empty());
}

/// Reads from a terminal until `wanted` has come, or nothing has for a minute.
std::string read_until(int terminal, std::string_view wanted) {
  std::string text;
  pollfd ready{terminal, POLLIN, 0};
  for (char c = 0;
       !text.ends_with(wanted) && poll(&ready, 1, 60000) == 1 && read(terminal, &c, 1) == 1;)
    text += c;
  return text;
}

TEST_P(RenderOn, ShowsProgressOnATerminalAndObeysCtrlC) {
  const Scratch scratch;
  scratch.write("out.png", "old");
  const int terminal = posix_openpt(O_RDWR | O_NOCTTY);
  ASSERT_EQ(unlockpt(terminal), 0);
  const Program program(scratch, {{"render", "cornell", "--samples=9000000", "-o", "out.png",
                                   "--backend", GetParam()},
                                  {},
                                  ptsname(terminal)});
  EXPECT_TRUE(contains(read_until(terminal, " left"), "rendering [---"));
  kill(program.id(), SIGINT);
  EXPECT_TRUE(contains(read_until(terminal, "written"), "interrupted"));
  EXPECT_EQ(program.wait().code, 130);
  close(terminal);
  EXPECT_EQ(scratch.read("out.png"), "old");
  EXPECT_EQ(scratch.names().size(), 1);
}

TEST(Info, DescribesAScene) {
  const Scratch scratch;
  scratch.write("a.csv", "x,y,z,r,type,mass\n0.1,-0,3,0.5,Cu,1\n-4,5,6,-2,Zr,2\n0,0,4,1,Cu,1\n");
  EXPECT_EQ(json::parse(run(scratch, "info a.csv --json").out), json::parse(R"({
    "spheres": 3, "frames": 1, "min": [-4, 0, 3], "max": [0.1, 5, 6], "radius": [0.5, 2],
    "types": {"Cu": 2, "Zr": 1}, "bonds": 0, "capsules": 0,
    "columns": ["type", "x", "y", "z", "radius", "index", "r", "mass"],
    "notes": ["a.csv: nothing uses the columns \"mass\""]})"));
  EXPECT_TRUE(contains(run(scratch, "info weekend").out, "spheres  485"));
  EXPECT_EQ(run(scratch, "info weekend --frame 1").code, 2);
  EXPECT_EQ(run(scratch, "info").code, 2);
}

TEST(Kernel, WritesSourceAndCodeWithNoGpu) {
  const Scratch scratch;
  const auto emit = [&](const std::string& what) {
    return run(scratch, "kernel --emit " + what, {"CUDA_VISIBLE_DEVICES="});
  };
  const std::string source = emit("source").out;
  EXPECT_TRUE(contains(source, "__global__ void spherelab_render"));
  EXPECT_EQ(source.find("#include"), std::string::npos);
  EXPECT_EQ(emit("elf").code, 2);
  EXPECT_EQ(emit("ptx --backend=cpu").code, 2);
  if (build::kCudaVersion.empty()) return;
  EXPECT_EQ(emit("ptx classic --arch sm_80 -o a.ptx").code, 0);
  EXPECT_TRUE(contains(scratch.read("a.ptx"), ".target sm_80"));
}

TEST(Help, ShowsExamplesAndTheVersion) {
  const Scratch scratch;
  EXPECT_TRUE(contains(run(scratch, "--help").out, "  spherelab view weekend"));
  EXPECT_TRUE(run(scratch, "--help").out.ends_with("  spherelab doctor\n"));
  EXPECT_TRUE(contains(run(scratch, "render -h").out, "--lens-radius LENGTH"));
  EXPECT_TRUE(
      run(scratch, "--version").out.starts_with(fmt::format("spherelab {}\n", build::kVersion)));
  EXPECT_EQ(run(scratch, "").code, 2);
  EXPECT_TRUE(contains(run(scratch, "zzzzzz").err, "kernel or doctor)"));
  EXPECT_TRUE(contains(run(scratch, "rendr").err, R"(did you mean "render"?)"));
}

TEST(Render, TheRecordTurnsOffWhatAFlagTookFromTheScenesFile) {
  const Scratch scratch;
  scratch.write("a.csv", "x,y,z,r\n0,0,0,1\n1.1,1,1,0.7\n");
  scratch.write("a.toml",
                "[render]\nsamples = 2\noutline = true\n[particles]\nselect = 'x > 1'\n"
                "[[particles.style]]\nselect = 'all'\ncolor = 'red'\n[[files]]\npath = 'a.csv'\n");
  const auto hash_with = [&](const std::string& flags) {
    const Finished done = run(scratch, "render a.toml --backend=cpu --size 20x10 --json " + flags);
    EXPECT_EQ(done.code, 0) << done.err;
    return json::parse(done.out)["hash"];
  };
  for (const std::string output : {"b.png", "b.exr"}) {
    const json plain = hash_with("--outline=false --select=all --style=none -o " + output);
    EXPECT_NE(hash_with("-o c.png"), plain);
    const auto flags = text_under("Settings", read_record(scratch.path(output)));
    EXPECT_EQ(hash_with("-o c.png " + flags.value()), plain) << *flags;
  }
  const Finished timed =
      run(scratch, "bench a.toml --backend=cpu --size 8x8 --seconds 0.01 --select=all --json");
  EXPECT_TRUE(contains(json::parse(timed.out)["results"][0]["settings"].get<std::string>(),
                       "--select=all"));
}

}  // namespace
}  // namespace spherelab::test
