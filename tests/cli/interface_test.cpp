#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "support/process/child.h"
#include "support/text/numbers.h"
#include "tests/support/errors.h"
#include "tests/support/program.h"

// What other people's scripts rely on. These lists may grow, but nothing may leave them.

namespace spherelab::test {
namespace {

const std::string kSceneFlags =
    "view eye target up fov ortho lens-radius focus-distance near size integrator samples depth "
    "seed ao-distance aov background transfer exposure ";
const std::string kParticleFlags =
    "frame color-by color-map color-range color-bar colors radius radius-scale types hide slice "
    "slice-at cell format labels columns ";
const std::string kCodeFlags = "kernel shader define include lineinfo stack-size ";
const std::string kMachineFlags = "device threads plugin timeout ";

TEST(Interface, EveryFlagIsInHelpManPageAndCompletion) {
  const Scratch scratch;
  const std::string all = kSceneFlags + kParticleFlags + kCodeFlags;
  const std::string man = run(scratch, "--man-page").out;
  scratch.write("completion", run(scratch, "--completion bash").out);
  const std::string script = R"(source "$0"; COMP_WORDS=($1); COMP_CWORD=$((${#COMP_WORDS[@]} - 1))
                                _spherelab_words; echo "${COMPREPLY[@]} ")";
  const auto completions = [&](const std::string& line) {
    return run_child({"/usr/bin/env", "bash", "-c", script, scratch.path("completion"), line}, {})
        .out;
  };
  for (const auto& [command, flags] : std::vector<std::pair<std::string, std::string>>{
           {"render",
            all + kMachineFlags +
                "width height backend output frames turntable resume shard distribute json"},
           {"view", all + kMachineFlags + "backend overlay orbit play exit-after screenshot json"},
           {"diff", all + kMachineFlags +
                        "width height backend output tolerance explain pixel overlay json"},
           {"bench", all + kMachineFlags +
                         "width height backend output baseline all cold sweep seconds startup-only "
                         "csv markdown json"},
           {"info", kParticleFlags + "threads json"},
           {"kernel", all + "width height backend output emit arch"},
           {"doctor", kMachineFlags + "json"}}) {
    const std::string help = run(scratch, command + " --help").out;
    const std::string offered = completions("spherelab " + command + " --");
    const std::string names = flags + " quiet help";
    for (const std::string_view name : split(names, ' ')) {
      const std::string flag = fmt::format("--{} ", name);
      EXPECT_NE(help.find(flag), std::string::npos) << command << ' ' << flag;
      EXPECT_NE(offered.find(flag), std::string::npos) << command << ' ' << flag;
      EXPECT_NE(man.find(fmt::format("\\-\\-{}", fmt::join(split(name, '-'), "\\-"))),
                std::string::npos)
          << flag;
    }
  }
  EXPECT_EQ(completions("spherelab d"), "diff doctor \n");
  EXPECT_EQ(completions("spherelab render --integrator s"), "studio \n");
  EXPECT_EQ(completions("spherelab render --backend = n"), "nvrtc \n");
  EXPECT_EQ(completions("spherelab diff --backend=cpu,n"), "--backend=cpu,nvrtc \n");
  EXPECT_EQ(completions("spherelab view we"), "weekend \n");
}

TEST(Interface, EveryJsonKey) {
  const Scratch scratch;
  scratch.write("a.csv", "x,y,z,type\n0,0,0,A\n");
  run(scratch, "render --size 8x8 -o a.pfm --backend=cpu");
  run(scratch, "render --size 8x8 -o b.pfm --backend=cpu --fov 20");
  for (const auto& [command, paths] : std::vector<std::pair<std::string, std::string>>{
           {"render --size 8x8 --backend=cpu",
            "scene backend device output width height samples hash mean non_finite skipped "
            "timing_ms/scene timing_ms/upload timing_ms/tree timing_ms/kernel "
            "timing_ms/read timing_ms/write frames/0/frame frames/0/output frames/0/hash "
            "frames/0/mean"},
           {"info a.csv", "spheres frames min/2 max/2 radius/1 types/A columns/0 notes/0"},
           {"diff a.pfm b.pfm",
            "reference identical results/0/name results/0/differing results/0/differing_bits "
            "results/0/differing_8bit results/0/max_abs results/0/max_ulp "
            "results/0/rmse results/0/psnr results/0/non_finite results/0/worst/1"},
           {"diff --size 8x8 --backend=cpu,cpu --explain",
            "hash results/0/hash results/0/causes results/0/no_effect results/0/builds"},
           {"bench classic --size 8x8 --backend=cpu --seconds 0.01",
            "report_version version device driver toolkit threads warnings results/0/scene "
            "results/0/backend results/0/kernel_ms/median results/0/kernel_ms/p5 "
            "results/0/kernel_ms/p95 results/0/tree_ms results/0/startup_ms results/0/mrays_per_s "
            "results/0/scene_bytes results/0/registers results/0/hash "
            "results/0/mean results/0/verdict results/0/speedup results/0/index results/0/failed"},
           {"doctor",
            "machine/0/name machine/0/available machine/0/detail backends/0/name "
            "backends/0/available backends/0/reason backends/0/remedy backends/4/hash"}}) {
    const auto report =
        nlohmann::json::parse(run(scratch, command + " --json", {"CUDA_VISIBLE_DEVICES="}).out);
    for (const std::string_view path : split(paths, ' ')) {
      EXPECT_TRUE(report.contains(nlohmann::json::json_pointer("/" + std::string(path))))
          << command << ": " << path;
    }
  }
}

TEST(Interface, EveryExitCode) {
  const Scratch scratch;
  const std::string serial = "--size 8x8 --plugin " + beside_tests("serial.so");
  const auto code_of = [&](const std::string& words, const std::string& flaw) {
    return run(scratch, words, {"CUDA_VISIBLE_DEVICES=", "HOST_PLUGIN_FLAW=" + flaw}).code;
  };
  EXPECT_EQ(code_of("diff weekend --backend=cpu,serial " + serial, ""), 0);
  EXPECT_EQ(code_of("diff weekend --backend=cpu,serial " + serial, "picture"), 1);
  EXPECT_EQ(code_of("rendre", ""), 2);
  EXPECT_EQ(code_of("render --backend=aot", ""), 3);
  EXPECT_EQ(code_of("render --backend=serial " + serial, "create"), 4);
  EXPECT_EQ(code_of("render --backend=serial " + serial, "launch"), 5);
}

}  // namespace
}  // namespace spherelab::test
