#include <gtest/gtest.h>

#include <nlohmann/json.hpp>

#include "tests/support/errors.h"
#include "tests/support/program.h"

namespace spherelab::test {
namespace {

using nlohmann::json;

Finished with_serial(const std::string& command, const std::string& flaw = "") {
  const Scratch scratch;
  return run(scratch, command + " --plugin " + beside_tests("serial.so"),
             {"HOST_PLUGIN_FLAW=" + flaw, "CUDA_VISIBLE_DEVICES="});
}

TEST(Plugin, IsABackendLikeAnyOther) {
  const Finished finished = with_serial("diff weekend --size 24x16 --samples 3 --json");
  EXPECT_EQ(finished.code, 0) << finished.err;
  EXPECT_EQ(json::parse(finished.out)["results"][0]["name"], "serial");
  EXPECT_TRUE(
      contains(with_serial("render --backend=serial:math=fma").err, "serial does not fuse"));
}

TEST(Plugin, EachFlawHasItsMessageAndCode) {
  for (const auto& [flaw, code, message] :
       {std::tuple("version", 2, "it has version 99 of the plugin interface"),
        {"params", 2, "it takes version 1 of the parameters"},
        {"name", 2, "there is a backend called cpu already"},
        {"create", 4, "plugin serial did not start: it has a flaw"},
        {"launch", 5, "plugin serial failed: it has a flaw"}}) {
    const Finished finished = with_serial("render --size 8x8 --backend=serial", flaw);
    EXPECT_EQ(finished.code, code) << flaw;
    EXPECT_TRUE(contains(finished.err, message));
  }
}

TEST(Plugin, AFileThatIsNoneIsRefused) {
  const Scratch scratch;
  scratch.write("text.so", "hello");
  for (const auto& [file, message] :
       {std::pair<std::string, std::string>("text.so", "plugin text.so: it does not load"),
        {"absent.so", "No such file"},
        {beside_tests("old_linker.so"), "it does not export spherelab_plugin"}}) {
    const Finished finished = run(scratch, "render --plugin " + file);
    EXPECT_EQ(finished.code, 2);
    EXPECT_TRUE(contains(finished.err, message));
  }
}

TEST(Plugin, OneThatCrashesOrFaultsDoesNotStopTheOthers) {
  for (const auto& [flaw, reason] :
       {std::pair("crash", "crashed its process"), {"launch", "it has a flaw"}}) {
    for (const std::string command : {"diff", "bench --seconds 0.01"}) {
      const Finished finished =
          with_serial(command + " classic --size 8x8 --json --backend=cpu,serial,cpu", flaw);
      EXPECT_EQ(finished.code, 5);
      const json rows = json::parse(finished.out)["results"];
      EXPECT_TRUE(contains(rows[rows.size() - 2]["reason"].get<std::string>(), reason));
      EXPECT_TRUE(rows.back().contains("hash")) << command;
    }
  }
}

TEST(Doctor, NoticesAWrongPicture) {
  EXPECT_EQ(json::parse(with_serial("doctor --json").out)["backends"].back()["available"], true);
  const Finished finished = with_serial("doctor --json", "picture");
  EXPECT_EQ(finished.code, 0);
  const json serial = json::parse(finished.out)["backends"].back();
  EXPECT_EQ(serial["available"], false);
  EXPECT_TRUE(contains(serial["remedy"].get<std::string>(), "--backend=cpu,serial --explain"));
}

TEST(Doctor, GivesEachBackendThatFailsAReasonAndARemedy) {
  const Scratch scratch;
  const std::vector<std::string> bare{"CUDA_VISIBLE_DEVICES=", "DISPLAY=", "WAYLAND_DISPLAY="};
  const json report = json::parse(run(scratch, "doctor --json", bare).out);
  ASSERT_EQ(report["backends"].size(), 5);
  for (const json& backend : report["backends"]) {
    const bool is_cpu = backend["name"] == "cpu";
    EXPECT_EQ(backend["available"], is_cpu);
    EXPECT_EQ(backend.contains("reason") && backend.contains("remedy"), !is_cpu);
  }
  EXPECT_TRUE(contains(run(scratch, "doctor", bare).out, "Only spherelab view needs it"));
}

}  // namespace
}  // namespace spherelab::test
