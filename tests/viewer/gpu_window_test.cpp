#include <csignal>
#include <nlohmann/json.hpp>
#include <thread>

#include "tests/support/program.h"
#include "tests/support/rendering.h"
#include "tests/support/user_kernels.h"

namespace spherelab::test {
namespace {

// These use the display that the tests were started with.

TEST(ViewerOnAGpu, StartsEveryDefaultVariantWithNothingCached) {
  REQUIRE_BACKEND("ptx");
  if (std::getenv("DISPLAY") == nullptr) GTEST_SKIP() << "needs a display";
  const Scratch scratch;
  const Program viewer(scratch, {{"view", "weekend", "--orbit", "--exit-after=0.2", "--json"},
                                 {"SPHERELAB_CACHE_DIR=", "CUDA_CACHE_DISABLE=1"}});
  const Finished finished = viewer.wait();
  EXPECT_EQ(finished.code, 0);
  EXPECT_EQ(finished.err, "");
  const auto variants = nlohmann::json::parse(finished.out)["variants"];
  EXPECT_GE(variants.size(), 5);
  for (const auto& variant : variants) EXPECT_FALSE(variant["kernel_ms"].is_null()) << variant;
}

TEST(ViewerOnAGpu, BlamesTheLineThatFusingChanges) {
  REQUIRE_BACKEND("nvrtc");
  if (std::getenv("DISPLAY") == nullptr) GTEST_SKIP() << "needs a display";
  const Scratch scratch;
  scratch.write("k.cu", kernel_with("value = 0.1f * x + 0.3f;"));
  const Finished finished = run(scratch,
                                "view --size=900x600 --kernel=k.cu --backend=nvrtc,nvrtc:fmad=true "
                                "--pane=blame --exit-after=0 --json");
  ASSERT_EQ(finished.code, 0) << finished.err;
  const auto report = nlohmann::json::parse(finished.out);
  const auto& worst = report["lines"].at(0);
  EXPECT_EQ(worst["file"], "k.cu");
  EXPECT_EQ(worst["line"], 8);
  EXPECT_EQ(worst["differing"], report["variants"][1]["differing"]);
}

struct Save {
  std::string file, text, answer;
};

std::string announced_kernel(const std::string& code) {
  return kernel_with(code, "#warning arrived");
}

/// Saves each file under a running viewer, which must give each answer and end well.
void expect_answers(const std::vector<Save>& saves) {
  REQUIRE_BACKEND("nvrtc");
  if (std::getenv("DISPLAY") == nullptr) GTEST_SKIP() << "needs a display";
  const Scratch scratch;
  scratch.write("k.cu", kernel_with("value = VALUE;", "#include \"value.h\""));
  scratch.write("value.h", "#define VALUE 0.5f\n#warning arrived");
  const Program viewer(scratch,
                       {{"view", "--size=900x600", "--kernel=k.cu", "--exit-after=100", "--json"},
                        {},
                        scratch.write("log", "")});
  std::size_t seen = 0;
  const auto says = [&](const std::string& text) {
    for (int tries = 0; tries < 750; ++tries) {
      std::this_thread::sleep_for(std::chrono::milliseconds(20));
      if (scratch.read("log").find(text, seen) == std::string::npos) continue;
      std::this_thread::sleep_for(std::chrono::milliseconds(300));
      seen = scratch.read("log").size();
      return testing::AssertionSuccess();
    }
    return testing::AssertionFailure() << "no \"" << text << "\" in:\n" << scratch.read("log");
  };
  testing::AssertionResult has_answered = says("arrived");
  for (const Save& save : saves) {
    if (!has_answered) break;
    scratch.write(save.file, save.text);
    has_answered = says(save.answer);
  }
  EXPECT_TRUE(has_answered);
  kill(viewer.id(), SIGTERM);
  const Finished finished = viewer.wait();
  EXPECT_EQ(finished.code, 0);
  EXPECT_NE(finished.out.find("\"failed\": false"), std::string::npos) << finished.out;
}

TEST(ViewerOnAGpu, ReloadsAKernelAndKeepsTheOldOneIfItDoesNotCompile) {
  expect_answers({{"value.h", "#define VALUE 0.75f", "pixels changed"},
                  {"k.cu", announced_kernel("value = ;"), "k.cu(8): error"},
                  {"k.cu", announced_kernel("value = 0.75f;"), "Reloaded auto: 0 pixels changed"}});
}

TEST(ViewerOnAGpu, SurvivesAReloadedKernelThatFaultsOrHangs) {
  REQUIRE_LEAVE_TO_FAULT();
  expect_answers({{"k.cu", announced_kernel(kIllegalAddress), "illegal memory access"},
                  {"k.cu", announced_kernel(""), "arrived"},
                  {"k.cu", announced_kernel(kEndlessLoop), "timed out"},
                  {"k.cu", announced_kernel(""), "arrived"}});
}

}  // namespace
}  // namespace spherelab::test
