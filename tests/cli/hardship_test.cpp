#include <sys/resource.h>
#include <zlib.h>

#include <csignal>
#include <deque>
#include <nlohmann/json.hpp>
#include <set>

#include "support/host_memory.h"
#include "support/image/exr.h"
#include "support/image/image_file.h"
#include "support/process/child.h"
#include "tests/support/errors.h"
#include "tests/support/falling.h"
#include "tests/support/program.h"
#include "tests/support/rendering.h"
#include "tests/support/waiting.h"

// The program on a machine that is short of things, and with names that are awkward.

namespace spherelab::test {
namespace {

class Hardship : public testing::Test {
 protected:
  /// `script` finds the program in $0.
  ChildResult in_shell(const std::string& script) const {
    return run_child({"/usr/bin/env", "--chdir", scratch.folder(), "bash", "-c", script,
                      beside_tests("spherelab")},
                     {"CUDA_VISIBLE_DEVICES="});
  }

  Scratch scratch;
};

TEST_F(Hardship, PastALimitTheRefusalNeedsLittleMemory) {
#ifdef SPHERELAB_SANITIZED
  GTEST_SKIP() << "a sanitizer needs more address space than that";
#endif
  for (int i = 0; i < 30; ++i) {
    scratch.write(
        fmt::format("{}.toml", i),
        fmt::format("[[files]]\npath = \"{0}.toml\"\n[[files]]\npath = \"{0}.toml\"\n", i + 1));
  }
  scratch.write("30.toml", "[[spheres]]\ncenter = [0, 0, 0]\nradius = 1\n");
  scratch.write("deep.toml", "a = " + std::string(100000, '['));
  std::string dotted = "a";
  for (int i = 0; i < 200000; ++i) dotted += ".a";
  scratch.write("dotted.toml", dotted + " = 1\n");
  scratch.write("claims.xyz", "999999999\n\nC 0 0 0\n");
  scratch.write("claims.pfm", "PF\n16000 16000\n-1\n");
  for (const auto& [words, message] :
       {std::pair("render cloud:1000", "GB of memory to hold 1000000000 spheres"),
        {"render flake:9", "GB of memory"},
        {"render cloud:1001", "from 1 to 1000"},
        {"render --size 16000x16000", "GB of memory to hold 16000x16000 pixels"},
        {"render --samples 1e30", "from 1 to 16777216"},
        {"render --depth 10001", "from 0 to 10000"},
        {"render --turntable 99999999", "from 1 to"},
        {"info 0.toml", "at most 4096 files"},
        {"info deep.toml", "deep.toml:1"},
        {"info dotted.toml", "dotted.toml:1"},
        {"info claims.xyz", "999999999"},
        {"diff claims.pfm claims.pfm", "claims.pfm"},
        {"diff /dev/zero /dev/zero", "more of /dev/zero"},
        {"info <(yes | tr -d '\\n')", "longer than"}}) {
    const ChildResult result = in_shell(fmt::format("ulimit -v 2097152; exec \"$0\" {}", words));
    EXPECT_EQ(result.code, 2) << words;
    EXPECT_TRUE(contains(result.err, message));
  }
}

TEST_F(Hardship, AJobsMemoryLimitCounts) {
  create_directories(scratch.folder() / "job/step");
  scratch.write("job/memory.max", "1000\n");
  scratch.write("job/memory.stat", "anon 300\nfile 600\n");
  scratch.write("job/step/memory.max", "max\n");
  EXPECT_EQ(room_in_control_group(scratch.folder(), "job/step"), 700);
  EXPECT_EQ(room_in_control_group(scratch.folder(), ""), SIZE_MAX);
}

TEST_F(Hardship, AFullDiskOrAClosedPipeIsAnErrorThatHarmsNothing) {
  scratch.write("run.dump", falling_frames(30));
  for (const std::string file : {"old.png", "old.exr", "old.json", "old.cu"})
    scratch.write(file, "old");
  const std::vector<std::string> before = scratch.names();
  for (const std::string words :
       {"render --size 200x200 -o old.png", "render --size 200x200 -o old.exr",
        "kernel --emit source -o old.cu",
        "bench classic --size 8x8 --seconds 0.01 --backend=cpu,cpu -o old.json",
        "render run.dump --frames 1: --size 200x200 --samples 1"}) {
    const ChildResult result = in_shell("(ulimit -f 1; exec \"$0\" " + words +
                                        " -q 2>&1 >/dev/null) | cat; exit ${PIPESTATUS[0]}");
    EXPECT_EQ(result.code, 2) << words;
    EXPECT_TRUE(contains(result.out, "File too large"));
  }
  EXPECT_EQ(scratch.names(), before);
  EXPECT_EQ(scratch.read("old.png") + scratch.read("old.exr") + scratch.read("old.json") +
                scratch.read("old.cu"),
            "oldoldoldold");

  const ChildResult piped = in_shell(
      "\"$0\" render run.dump --frames all --size 300x300 --samples 1 -o - | head -c 1; exit "
      "${PIPESTATUS[0]}");
  EXPECT_EQ(piped.code, 2);
  EXPECT_TRUE(contains(piped.err, "Broken pipe"));
  EXPECT_EQ(in_shell("\"$0\" info classic >/dev/full").code, 2);
  EXPECT_TRUE(contains(in_shell("\"$0\" render -o /proc/a.png").err, "cannot write /proc/a.png"));
}

TEST_F(Hardship, ASignalLeavesOnlyWholePictures) {
  for (const int signal : {SIGINT, SIGTERM}) {
    const Scratch folder;
    const Program program(
        folder, {{"render", "--turntable=100000", "--size=200x200", "--backend=cpu"}, {}});
    EXPECT_TRUE(eventually([&] { return folder.names().size() >= 5; }));
    kill(program.id(), signal);
    EXPECT_EQ(program.wait().code, 128 + signal);
    for (const std::string& name : folder.names()) {
      EXPECT_TRUE(name.starts_with("classic-")) << name;
      EXPECT_EQ(load_image(folder.path(name)).image.width, 200);
    }
  }
}

TEST_F(Hardship, AHeaderThatPromisesAHugePictureCostsNoMemory) {
  const std::string side("\0\0\x30\0", 4);
  std::string png = encode_png(DisplayImage(1, 1));
  png.replace(16, 8, side + side);
  const auto sum =
      static_cast<std::uint32_t>(crc32(0, reinterpret_cast<const Bytef*>(&png[12]), 17));
  for (std::size_t i = 0; i < 4; ++i) png[29 + i] = static_cast<char>(sum >> (24 - 8 * i));
  std::string exr = encode_exr(Image(1, 1));
  exr.replace(exr.find("dataWindow") + 29, 8, std::string("\0\x30\0\0\0\x30\0\0", 8));
  for (const std::string& bytes : {png, exr + std::string(8000, '\0')}) {
    scratch.write("a", bytes);
    EXPECT_EQ(run(scratch, "diff a a").code, 2);
  }
  rusage usage{};
  getrusage(RUSAGE_CHILDREN, &usage);
  EXPECT_LT(usage.ru_maxrss, 1'000'000);  // In kilobytes. The pixels would take 2.4 GB.
}

TEST_F(Hardship, ABaselineMayNestAsDeepAsItLikes) {
  const std::string nest = std::string(200'000, '[') + std::string(200'000, ']');
  scratch.write("a.json", R"({"a": )" + nest +
                              R"(, "b": 1, "c": 2, "device": "d", "results": [{"failed": )" + nest +
                              "}]}");
  const Finished finished = run(scratch, "bench --backend=cpu --baseline a.json");
  EXPECT_EQ(finished.code, 2);
  EXPECT_TRUE(contains(finished.err, "a.json: result 1: expected"));
}

TEST_F(Hardship, ASceneMayHaveMoreFilesThanCanBeOpen) {
  std::string scene;
  for (int i = 0; i < 200; ++i) {
    scratch.write(fmt::format("{}.xyz", i), fmt::format("1\n\nC {0} 0 0\n1\n\nC {0} 0 7\n", i));
    scene += fmt::format("[[files]]\npath = \"{}.xyz\"\n", i);
  }
  scratch.write("all.toml", scene);
  const ChildResult result = in_shell("ulimit -n 100; \"$0\" info all.toml --frame 1");
  EXPECT_TRUE(contains(result.out, "(0, 0, 7) to (199, 0, 7)")) << result.err;
}

TEST_F(Hardship, AwkwardNamesStayText) {
  const std::string name = "a \"b\", c|d *e* 100%s $(x) '\u03c3\u6f22'.csv";
  scratch.write(name, "x,y,z,r,\"q, \"\"\u03c3\"\" %n\"\n0,0,0,1,1\n3,0,0,1,2\n");
  const auto output_of = [&](std::vector<std::string> words) {
    words.insert(words.end(), {name, "--size=8x8", "--samples=1", "--backend=cpu",
                               "--color-by=q, \"\u03c3\" %n"});
    const Finished finished = Program(scratch, {words, {}}).wait();
    EXPECT_EQ(finished.code, 0) << finished.err;
    return finished.out;
  };
  const nlohmann::json rendered = nlohmann::json::parse(output_of({"render", "--json"}));
  EXPECT_EQ(rendered["scene"], name);
  const std::string png = scratch.read(name.substr(0, name.size() - 3) + "png");
  EXPECT_EQ(png_text(png, "Scene"), name);
  scratch.write("settings", png_text(png, "Settings").value());
  EXPECT_EQ(nlohmann::json::parse(
                in_shell("eval \"'$0' render *.csv --json $(cat settings)\"").out)["hash"],
            rendered["hash"]);
  EXPECT_TRUE(contains(output_of({"bench", "--seconds=0.01", "--csv"}),
                       "\n\"a \"\"b\"\", c|d *e* 100%s $(x) '\u03c3\u6f22'.csv\",cpu,"));
  EXPECT_TRUE(
      contains(output_of({"bench", "--seconds=0.01", "--markdown"}), R"(c\|d \*e\* 100%s)"));
  EXPECT_TRUE(
      contains(output_of({"bench", "--seconds=0.01", "--cold", "--json"}), "cold_startup_ms"));
}

TEST(SharedCache, SixteenProcessesACorruptEntryAndNoFolderAllRender) {
  REQUIRE_BACKEND("nvrtc");
  const Scratch scratch;
  const Scratch cache;
  const auto hashes = [&](int count, const std::string& folder) {
    std::deque<Program> programs;
    for (int i = 0; i < count; ++i) {
      programs.emplace_back(scratch, Launch{{"render", "--backend=nvrtc:specialize", "--json"},
                                            {"SPHERELAB_CACHE_DIR=" + folder}});
    }
    std::set<std::string> all;
    for (const Program& program : programs)
      all.insert(nlohmann::json::parse(program.wait().out)["hash"].get<std::string>());
    return all;
  };
  const std::set expected{
      nlohmann::json::parse(run(scratch, "render --backend=cpu --json").out)["hash"]
          .get<std::string>()};
  EXPECT_EQ(hashes(16, cache.folder()), expected);
  ASSERT_EQ(cache.names().size(), 1);
  cache.write(cache.names()[0], cache.read(cache.names()[0]).substr(0, 999));
  EXPECT_EQ(hashes(1, cache.folder()), expected);
  EXPECT_EQ(hashes(1, "/proc/cache"), expected);
}

}  // namespace
}  // namespace spherelab::test
