#include <algorithm>
#include <numeric>

#include "instruments/bench/baseline.h"
#include "instruments/bench/report_formats.h"
#include "instruments/bench/scene_bench.h"
#include "instruments/bench/sweep.h"
#include "scenes/builtins/dice.h"
#include "scenes/load/framing.h"
#include "support/report/table.h"
#include "tests/app/quirky_backend.h"
#include "tests/support/errors.h"
#include "tests/support/rendering.h"
#include "tests/support/scratch.h"

namespace spherelab::test {
namespace {

TEST(Statistics, OfAKnownSet) {
  std::vector<double> timings(101);
  std::iota(timings.rbegin(), timings.rend(), 0);
  const Spread spread = spread_of(timings);
  EXPECT_EQ(std::tuple(spread.median, spread.p5, spread.p95), std::tuple(50, 5, 95));
  EXPECT_EQ(std::pair(spread.low, spread.high), std::pair(37.0, 63.0));
  EXPECT_EQ(spread_of({1, 2}).median, 1.5);
  EXPECT_EQ(spread_of({7}).p95, 7);
}

TEST(Measure, LeavesOutTheWarmUpAndStopsOnceSteady) {
  int calls = 0;
  const std::vector<TimedFrame> frames{[&] { return ++calls <= 2 ? 30.0 : 10.0; }};
  EXPECT_EQ(measure(frames, {}).at(0), std::vector(25, 10.0));
}

TEST(Measure, GoesOnWhileTheSpreadIsWideButNotForEver) {
  Dice dice;
  const std::vector<TimedFrame> frames{[&] { return dice.roll(5, 10); }, [] { return 5000.0; },
                                       [] { return 1e-6; }};
  const auto timings = measure(frames, {});
  EXPECT_NEAR(std::accumulate(timings[0].begin(), timings[0].end(), 0.0), 2000, 15);
  EXPECT_EQ(timings[1].size(), 3);
  EXPECT_EQ(timings[2].size(), 2000);
}

/// A machine that slows down as it warms, with noise and a rare stall.
Verdict verdict_on_drifting_machine(double candidate_ms, double reference_ms, Dice& dice) {
  double slowness = 1;
  const auto frame = [&](double ms) {
    return [&, ms] {
      return ms * (slowness += 0.0005) * dice.roll(1, 0.02f) * (dice.roll() < 0.03 ? 5 : 1);
    };
  };
  const auto timings =
      measure(std::vector<TimedFrame>{frame(reference_ms), frame(candidate_ms)}, {});
  return verdict_on(spread_of(timings[1]), spread_of(timings[0]));
}

TEST(Measure, VerdictsSurviveDriftNoiseAndOrder) {
  Dice dice;
  for (int trial = 0; trial < 20; ++trial) {
    EXPECT_EQ(verdict_on_drifting_machine(10, 10, dice), Verdict::kSame);
    EXPECT_EQ(verdict_on_drifting_machine(9, 10, dice), Verdict::kFaster);
    EXPECT_EQ(verdict_on_drifting_machine(10, 9, dice), Verdict::kSlower);
  }
}

class Bench : public testing::Test {
 protected:
  static BenchReport bench(const std::vector<std::string>& texts,
                           const std::string& name = "classic") {
    int launches = 0;
    const Registry backends =
        registry_with([&](const KernelOptions& options, kernel::RenderParams& params, Material*) {
          if (options.math.ftz && ++launches > 3) throw DeviceError("it broke");
          if (!options.math.prec_div) params.batch.row_count = 0;
        });
    Scene scene = small_scene("classic", 8, 6, 1);
    complete_settings(scene);
    std::vector<NamedVariant> variants;
    variants.reserve(texts.size());
    for (const std::string& text : texts) variants.push_back({text, parse_variant(text)});
    BenchReport report;
    bench_scene(backends, name, scene, variants, {}, report);
    judge(report.scenes[0]);
    return report;
  }

  Baseline as_baseline(const std::string& text) const {
    return read_baseline(scratch.write("old.json", text));
  }

  Scratch scratch;
};

TEST_F(Bench, JudgesSpeedAndPayback) {
  const BenchReport report = bench({"quirky", "quirky:fmad=true", "quirky:block=8x8"});
  const auto& rows = report.scenes[0];
  EXPECT_EQ(rows[0].rays, render("cpu", small_scene("classic", 8, 6, 1)).tally.rays);
  EXPECT_DOUBLE_EQ(rows[0].mrays_per_s(), static_cast<double>(rows[0].rays) / 3e3);
  EXPECT_EQ(std::pair(rows[1].verdict.value(), rows[1].speedup), std::pair(Verdict::kFaster, 3.0));
  EXPECT_EQ(rows[1].payback->frames, 11);  // 21 ms more to compile, and 2 ms less a frame.
  EXPECT_EQ(rows[2].verdict, Verdict::kSame);
  EXPECT_EQ(rows[2].payback->frames, std::nullopt);
  EXPECT_TRUE(contains(bench_as_text(report), "3.00x faster"));
  EXPECT_TRUE(contains(bench_as_text(report), "pays for itself after 11 frames"));
}

TEST_F(Bench, AFailureCostsOnlyItsRowAndAnIdleKernelShows) {
  const BenchReport report = bench({"quirky:ftz=true", "quirky", "quirky:prec-div=false"});
  const auto& rows = report.scenes[0];
  EXPECT_EQ(rows[0].failure->message, "it broke");
  EXPECT_EQ(std::pair(rows[1].kernel_ms.median, rows[1].verdict.has_value()),
            std::pair(3.0, false));
  EXPECT_NE(rows[2].hash, rows[1].hash);
  for (const auto write : {bench_as_text, bench_as_markdown, bench_as_json, bench_as_csv}) {
    EXPECT_TRUE(contains(write(report), "it broke"));
  }
  EXPECT_EQ(as_baseline(bench_as_json(report)).rows.size(), 2);
}

TEST_F(Bench, AutoGetsASecondRowWhereItWouldSpecialise) {
  for (const auto& [launch_ms, last] : {std::pair(3.0, "quirky"), {20000.0, "quirky:specialize"}}) {
    const Registry backends = registry_with([](const auto&, auto&, auto*) {}, 0, launch_ms);
    const std::vector<NamedVariant> variants{{"quirky", {"quirky", {}}, true}};
    BenchReport report;
    bench_scene(backends, "s", completed(small_scene("classic", 8, 6, 1)), variants, {}, report);
    EXPECT_EQ(report.scenes[0].front().backend, "quirky");
    EXPECT_EQ(report.scenes[0].back().backend, last);
  }
}

TEST_F(Bench, TheSecondSeedComesAfterAllTimingAndItsColumnsLast) {
  std::vector<std::uint32_t> seeds;
  const Registry backends = registry_with([&](const auto&, kernel::RenderParams& params, auto*) {
    seeds.push_back(params.shading.seed);
  });
  const std::vector<NamedVariant> variants{{"quirky", parse_variant("quirky")},
                                           {"fused", parse_variant("quirky:fmad=true")}};
  BenchReport report;
  bench_scene(backends, "s", completed(small_scene("cornell", 8, 6, 1)), variants, {}, report);
  judge(report.scenes[0]);
  EXPECT_TRUE(std::ranges::is_partitioned(seeds, [&](auto seed) { return seed == seeds[0]; }));
  EXPECT_NE(seeds.front(), seeds.back());

  const auto& rows = report.scenes[0];
  EXPECT_GT(rows[0].mse, 0);
  EXPECT_DOUBLE_EQ(rows[0].mse_times_ms().value(), 3 * rows[1].mse_times_ms().value());
  EXPECT_TRUE(contains(bench_as_text(report), fmt::format("{:.2e}", *rows[0].mse_times_ms())));
  EXPECT_TRUE(contains(bench_as_csv(report), ",payback_frames,mse,mse_times_ms\n"));
}

TEST_F(Bench, NamesStayTextInEveryFormat) {
  const BenchReport report = bench({"quirky"}, "a,\"b\"|*c*.csv");
  EXPECT_TRUE(
      contains(bench_as_csv(report), "\n\"a,\"\"b\"\"|*c*.csv\",quirky,8,6,1,6,false,3.0,"));
  EXPECT_TRUE(bench_as_csv(report).starts_with(
      "scene,backend,width,height,samples,spheres,failed,kernel_ms_median,"));
  EXPECT_TRUE(contains(bench_as_markdown(report), R"(### a,"b"\|\*c\*.csv)"));
  EXPECT_EQ(as_baseline(bench_as_json(report)).rows[0].scene, "a,\"b\"|*c*.csv");
}

TEST_F(Bench, ARegressionMustExceedTheNoise) {
  const auto against = [&](const Spread& before) {
    BenchReport report = bench({"quirky"});
    compare_with({report.device, {{"classic", "quirky:math=strict", "", "", before}}}, report);
    EXPECT_EQ(report.warnings, std::vector<std::string>{});
    return report.scenes[0][0].earlier->verdict;
  };
  EXPECT_EQ(against({2.95, 2.95, 2.95}), Verdict::kSame);
  EXPECT_EQ(against({2.8, 2.79, 2.81}), Verdict::kSlower);
  EXPECT_EQ(against({2.8, 2.5, 3.1}), Verdict::kSame);
  EXPECT_EQ(against({4, 4, 4}), Verdict::kFaster);
}

TEST_F(Bench, WarnsOfWhatMakesABaselineUnlike) {
  BenchReport report = bench({"quirky", "quirky:fmad=true", "quirky:block=8x8"});
  Baseline baseline = as_baseline(bench_as_json(report));
  baseline.device = "Another card";
  baseline.rows[0].hash = "0";
  baseline.rows[1].settings = "--samples=2";
  baseline.rows.pop_back();
  compare_with(baseline, report);
  ASSERT_EQ(report.warnings.size(), 4);
  EXPECT_TRUE(contains(report.warnings[0], "another device, Another card"));
  EXPECT_TRUE(contains(report.warnings[1], "the picture is not the baseline's"));
  EXPECT_TRUE(contains(report.warnings[2], "other settings"));
  EXPECT_TRUE(contains(report.warnings[3], "not in the baseline"));
}

TEST_F(Bench, ABaselineMatchesByMeaningAndByMacros) {
  const auto is_compared = [&](const auto& change) {
    BenchReport report = bench({"quirky"});
    report.scenes[0][0].macros = "-DN=1";
    Baseline baseline = as_baseline(bench_as_json(report));
    change(baseline.rows[0]);
    compare_with(baseline, report);
    return report.scenes[0][0].earlier.has_value();
  };
  using Row = Baseline::Row;
  EXPECT_TRUE(is_compared([](Row& old) { old.settings.erase(old.settings.find(" --seed=0"), 9); }));
  EXPECT_TRUE(is_compared([](Row& old) { old.macros.reset(); }));
  EXPECT_FALSE(is_compared([](Row& old) { old.macros = "-DN=2"; }));
  EXPECT_FALSE(is_compared([](Row& old) { old.settings += " --glow=2"; }));
}

TEST_F(Bench, MalformedBaselinesAreNamed) {
  const std::string head =
      R"({"device": "d", "results": [{"scene": "s", "backend": "b", "kernel_ms": )";
  for (const auto& [text, message] : std::vector<std::pair<std::string, std::string>>{
           {"", "old.json: this is not JSON"},
           {head, "old.json: this is not JSON"},
           {"[1]", "old.json: expected \"results\""},
           {R"({"report_version": 2})", "needs a newer spherelab"},
           {R"({"device": "d", "results": []})", "no timings"},
           {R"({"device": "d", "results": [7]})", "result 1: expected \"kernel_ms\""},
           {head + R"({"median": "1", "p5": 1, "p95": 1}}]})",
            "result 1: expected \"median\", a number"},
           {head + R"({"median": -1, "p5": 1, "p95": 1}}]})", "must be a positive time"}}) {
    EXPECT_TRUE(refuses([&, &bytes = text] { as_baseline(bytes); }, message));
  }
}

TEST(Baseline, AVersion1ReportOpens) {
  const Baseline baseline = read_baseline(source_path("tests/app/report_version_1.json"));
  ASSERT_EQ(baseline.rows.size(), 2);
  EXPECT_EQ(baseline.rows[1].backend, "nvrtc:math=fast");
  EXPECT_TRUE(contains(baseline.device, "H100"));
}

TEST(Sweep, ReplacesTheOptionInEveryVariant) {
  const auto all = swept({{"aot", {}}, {"nvrtc:block=4x8:math=fast", {}}}, "block=8x8,16x8");
  EXPECT_EQ(names_of(all), (std::vector<std::string_view>{"aot:block=8x8", "aot:block=16x8",
                                                          "nvrtc:math=fast:block=8x8",
                                                          "nvrtc:math=fast:block=16x8"}));
  EXPECT_EQ(all[3].variant.options.block, (BlockSize{16, 8}));
  EXPECT_TRUE(refuses([&] { swept(all, "block"); }, "--sweep must be like"));
  EXPECT_TRUE(refuses([&] { swept(all, "blok=8x8"); }, "did you mean \"block\"?"));
}

TEST(Sweep, TakesAMacroByNameAndAddsFlags) {
  using Views = std::vector<std::string_view>;
  const std::vector<NamedVariant> one{{"nvrtc:define=N=9:define=M=9:flag=-G", {}}};
  EXPECT_EQ(names_of(swept(one, "define=N=1,2")),
            (Views{"nvrtc:define=M=9:flag=-G:define=N=1", "nvrtc:define=M=9:flag=-G:define=N=2"}));
  EXPECT_EQ(names_of(swept(one, "flag=,-w")), (Views{one[0].name, one[0].name + ":flag=-w"}));
  EXPECT_TRUE(refuses([&] { swept(one, "define=1,2"); }, "like define=N=1,2,4"));
}

TEST(Table, AlignsByCharactersNotBytes) {
  Table table({{"name", Align::kLeft}, {"count"}});
  table.add({"\u00e9t\u00e9", with_commas(1002003)});
  EXPECT_EQ(table.as_text(), "name      count\n\u00e9t\u00e9   1,002,003\n");
}

}  // namespace
}  // namespace spherelab::test
