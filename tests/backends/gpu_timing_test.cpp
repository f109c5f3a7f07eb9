#include <nlohmann/json.hpp>

#include "instruments/bench/baseline.h"
#include "instruments/bench/report_formats.h"
#include "instruments/bench/scene_bench.h"
#include "tests/backends/fake_driver.h"
#include "tests/support/errors.h"
#include "tests/support/rendering.h"
#include "tests/support/scratch.h"

namespace spherelab::test {
namespace {

class Timing : public testing::Test {
 protected:
  BenchReport bench(const std::string& variant = "ptx") const {
    BenchReport report;
    bench_scene(backends, "classic", completed(small_scene("classic", 8, 6, 1)),
                std::vector<NamedVariant>{{variant, parse_variant(variant)}}, plan, report);
    return report;
  }

  /// It goes round `readings`.
  void clock_reads(const std::vector<ClockReading>& readings) {
    plan.open_clock = [readings](const DeviceInfo& gpu) -> ClockReader {
      EXPECT_EQ(gpu.pci_address, "0000:17:00.0");
      return [readings, next = 0UL]() mutable {
        return readings.empty() ? std::nullopt : std::optional(readings[next++ % readings.size()]);
      };
    };
  }

  nlohmann::json clock_json() const {
    return nlohmann::json::parse(bench_as_json(bench())).at("results").at(0).at("clock");
  }

  void SetUp() override { clock_reads({}); }

  FakeDriver fake;
  Registry backends = FakeDriver::registry();
  BenchPlan plan;
};

TEST_F(Timing, AThrottledClockIsReportedAndAnIdleOrLockedOneIsNot) {
  EXPECT_EQ(clock_json().at("throttled"), nullptr);
  EXPECT_TRUE(contains(bench_as_text(bench()), "NVML does not say"));

  clock_reads({{1500, 0x1}, {1500, 0x2}});
  EXPECT_EQ(clock_json().at("throttled"), false);
  EXPECT_TRUE(contains(bench_as_text(bench()), "ran at 1500 MHz, and was not throttled"));

  clock_reads({{1980, 0}, {1410, 0x4}, {1700, 0x20}});
  EXPECT_EQ(clock_json(),
            nlohmann::json::parse(R"({"throttled": true, "causes": "power limit, heat",
                                                    "least_mhz": 1410, "most_mhz": 1980})"));
  EXPECT_TRUE(contains(bench_as_text(bench()), "was throttled (power limit, heat)"));
}

TEST_F(Timing, EachTimedFrameFollowsAFlushOfTwiceTheCache) {
  bench();
  EXPECT_EQ(fake.cleared_words[2048], 0);
  plan.flush_l2 = true;
  const BenchRow row = bench().scenes[0][0];
  EXPECT_GE(fake.cleared_words[2048], row.kernel_ms.count);
  EXPECT_EQ(row.kernel_ms.median, 2);
  EXPECT_TRUE(contains(bench("cpu").warnings.at(0), "--flush-l2 is for GPUs"));
}

TEST_F(Timing, ABaselineMatchesOnlyIfItWasFlushedAlike) {
  const Scratch scratch;
  for (const bool then : {false, true}) {
    plan.flush_l2 = then;
    const Baseline baseline = read_baseline(scratch.write("old.json", bench_as_json(bench())));
    for (const bool now : {false, true}) {
      plan.flush_l2 = now;
      BenchReport report = bench();
      compare_with(baseline, report);
      EXPECT_EQ(report.scenes[0][0].earlier.has_value(), then == now);
      EXPECT_EQ(
          static_cast<bool>(contains(bench_as_json(report), "--flush-l2, so it is not compared")),
          then != now);
    }
  }
}

TEST(TimingOnAGpu, NvmlGivesItsClock) {
  REQUIRE_BACKEND("aot");
  const DeviceInfo info = registry().device_for(parse_variant("aot"))->info();
  EXPECT_GE(info.l2_bytes, 1U << 19);
  const auto reading = nvml_clock(info)();
  if (!reading) GTEST_SKIP() << "this driver has no NVML";
  EXPECT_GT(reading->mhz, 50);
}

}  // namespace
}  // namespace spherelab::test
