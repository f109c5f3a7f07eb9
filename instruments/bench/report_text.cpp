// The report for people: plain text and Markdown.

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "instruments/bench/report_formats.h"
#include "support/report/table.h"

namespace spherelab {
namespace {

using Rows = std::vector<BenchRow>;

/// Scaled to the slowest row that is within ten times the fastest; a slower one runs off the end.
std::string bar(const BenchRow& row, const Rows& rows) {
  constexpr std::size_t kCells = 16;
  double fastest = HUGE_VAL;
  for (const BenchRow& other : rows)
    fastest = other.failure ? fastest : std::min(fastest, other.kernel_ms.median);
  double full = fastest;
  for (const BenchRow& other : rows) {
    if (!other.failure && other.kernel_ms.median <= 10 * fastest)
      full = std::max(full, other.kernel_ms.median);
  }
  const auto cells =
      static_cast<std::size_t>(std::lround(std::min(row.kernel_ms.median / full, 1.0) * kCells));
  std::string text;
  for (std::size_t i = 0; i < cells; ++i) text += "\u2588";
  return row.kernel_ms.median > full ? text + ">" : text;
}

std::string verdict_text(Verdict verdict, double speedup) {
  if (verdict == Verdict::kSame) return std::string(kVerdictNames.of(verdict));
  const double factor = std::max(speedup, 1 / speedup);
  return fmt::format("{:.{}f}x {}", factor, factor < 10 ? 2 : 0, kVerdictNames.of(verdict));
}

std::string error_text(std::optional<double> error) {
  if (!error) return "";
  return *error == 0 ? "0" : fmt::format("{:.2e}", *error);
}

Table kernel_table(const Rows& rows) {
  const bool has_earlier =
      std::any_of(rows.begin(), rows.end(), [](const BenchRow& row) { return row.earlier; });
  std::vector<Heading> headings{{"variant", Align::kLeft},
                                {"ms"},
                                {"p5"},
                                {"p95"},
                                {"", Align::kLeft},
                                {"Mrays/s"},
                                {"regs"},
                                {"hash", Align::kLeft},
                                {"mean"},
                                {"MSE"},
                                {"MSE x ms"},
                                {"verdict", Align::kLeft}};
  if (has_earlier) headings.push_back({"against the baseline", Align::kLeft});
  Table table(headings);
  for (const BenchRow& row : rows) {
    if (row.failure) {
      table.add({row.backend, "failed"});
      continue;
    }
    const Spread& ms = row.kernel_ms;
    table.add(
        {row.backend, with_digits(ms.median), with_digits(ms.p5), with_digits(ms.p95),
         bar(row, rows), with_commas(static_cast<std::uint64_t>(std::lround(row.mrays_per_s()))),
         row.registers ? std::to_string(*row.registers) : "", row.hash.substr(0, 8),
         fmt::format("{:.5f}", row.mean), error_text(row.mse), error_text(row.mse_times_ms()),
         row.verdict ? verdict_text(*row.verdict, row.speedup) : "reference",
         row.earlier ? verdict_text(row.earlier->verdict, row.earlier->kernel_ms.median / ms.median)
                     : ""});
  }
  return table;
}

Table startup_table(const Rows& rows) {
  std::vector<Heading> headings{{"start-up, ms", Align::kLeft}};
  for (const std::string_view stage : kStartupStages)
    headings.push_back({stage == "first_frame" ? "first frame" : std::string(stage)});
  headings.push_back({"total"});
  Table table(headings);
  const auto add = [&](const std::string& name, const Startup& startup) {
    std::vector<std::string> cells{name};
    for (const double ms : startup.ms) cells.push_back(ms > 0 ? fmt::format("{:.1f}", ms) : "-");
    cells.push_back(fmt::format("{:.1f}", startup.total()));
    table.add(cells);
  };
  for (const BenchRow& row : rows) {
    if (row.failure) continue;
    add(row.backend, row.startup);
    if (row.cold_startup) add(row.backend + ", cold", *row.cold_startup);
  }
  return table;
}

std::string frames_text(const Payback& payback) {
  return fmt::format("{} frame{}", with_commas(payback.frames.value()),
                     payback.frames == 1 ? "" : "s");
}

std::string clock_text(const ClockRecord& clock) {
  if (clock.readings == 0) return "NVML does not say whether the GPU's clock was throttled.";
  const std::string mhz = clock.least_mhz == clock.most_mhz
                              ? fmt::format("{} MHz", clock.most_mhz)
                              : fmt::format("{} to {} MHz", clock.least_mhz, clock.most_mhz);
  if (clock.throttled_readings == 0)
    return fmt::format("The GPU's clock ran at {}, and was not throttled.", mhz);
  return fmt::format(
      "The GPU's clock was throttled ({}) in {} of {} readings, and ran at {}. Compare these rows "
      "with each other, and not with another run's.",
      fmt::join(clock.causes(), ", "), clock.throttled_readings, clock.readings, mhz);
}

Table trials_table(const Tuning& tuning) {
  Table table({{"tried", Align::kLeft}, {"ms"}, {"passed over", Align::kLeft}});
  for (const Trial& trial : tuning.trials) {
    std::string why = trial.differing == 0
                          ? ""
                          : fmt::format("{} pixel{}", with_commas(trial.differing),
                                        trial.differing == 1 ? " differs" : "s differ");
    if (trial.failure) why = trial.failure->substr(0, trial.failure->find('\n'));
    if (why.ends_with(':')) why.pop_back();
    table.add({trial.backend, trial.kernel_ms ? with_digits(*trial.kernel_ms) : "", why});
  }
  return table;
}

std::string best_text(const Tuning& tuning, const Rows& rows) {
  const auto best = std::ranges::find(rows, tuning.best, &BenchRow::backend);
  if (best == rows.end()) return "best: none, because the reference failed";
  if (!best->verdict)
    return fmt::format(
        "best: {}, the reference; nothing that keeps its picture is measurably faster",
        tuning.best);
  return fmt::format("best: {}, {} than the reference", tuning.best,
                     verdict_text(*best->verdict, best->speedup));
}

std::vector<std::string> remarks_on(const Rows& rows) {
  std::vector<std::string> remarks;
  const auto on_gpu =
      std::ranges::find_if(rows, [](const BenchRow& row) { return row.clock.has_value(); });
  if (on_gpu != rows.end()) {
    if (on_gpu->flush_l2)
      remarks.emplace_back("The GPU's L2 cache was flushed before each timed frame.");
    remarks.push_back(clock_text(*on_gpu->clock));
  }
  std::set<std::string> devices;
  for (const BenchRow& row : rows) {
    if (row.failure || row.index == "none" || !devices.insert(row.device).second) continue;
    remarks.push_back(
        fmt::format("{} rebuilds the {} in {} ms, and holds {:.0f} bytes a sphere.", row.device,
                    row.index, with_digits(row.tree_ms),
                    static_cast<double>(row.scene_bytes) / static_cast<double>(row.spheres)));
  }
  for (const BenchRow& row : rows) {
    if (row.failure) {
      std::string reason = row.failure->message;
      std::ranges::replace(reason, '\n', ' ');
      remarks.push_back(fmt::format("{} failed: {}", row.backend, reason));
    } else if (row.payback && !row.payback->frames) {
      remarks.push_back(row.backend +
                        " is no faster than the reference, so compiling it never pays for itself.");
    } else if (row.payback) {
      const std::string uncached =
          row.uncached_payback ? "after " + frames_text(*row.uncached_payback) : "--cold tells";
      remarks.push_back(
          fmt::format("{} pays for itself after {} from the cache; with a compile, {}.",
                      row.backend, frames_text(*row.payback), uncached));
    }
  }
  return remarks;
}

std::string title_of(const BenchRow& row) {
  return fmt::format("{}: {} sphere{}, {}x{}, {} sample{}", row.scene, with_commas(row.spheres),
                     row.spheres == 1 ? "" : "s", row.width, row.height, row.samples,
                     row.samples == 1 ? "" : "s");
}

std::string machine_of(const BenchReport& report) {
  std::string text = "spherelab " + report.version;
  if (!report.device.empty()) text += " on " + report.device;
  if (!report.driver.empty()) text += ", driver " + report.driver;
  if (!report.toolkit.empty()) text += ", toolkit " + report.toolkit;
  return text;
}

}  // namespace

std::string bench_as_text(const BenchReport& report) {
  std::string text = machine_of(report) + "\n";
  for (const Rows& rows : report.scenes) {
    text += fmt::format("\n{}\n{}\n{}", title_of(rows.front()), kernel_table(rows).as_text("  "),
                        startup_table(rows).as_text("  "));
    for (const std::string& remark : remarks_on(rows)) text += fmt::format("  {}\n", remark);
    if (const auto& tuning = report.tuning)
      text +=
          fmt::format("\n{}\n{}\n", trials_table(*tuning).as_text("  "), best_text(*tuning, rows));
  }
  return text;
}

std::string bench_as_markdown(const BenchReport& report) {
  std::string text = markdown_text(machine_of(report)) + "\n";
  for (const Rows& rows : report.scenes) {
    text += fmt::format("\n### {}\n\n{}\n{}", markdown_text(title_of(rows.front())),
                        kernel_table(rows).as_markdown(), startup_table(rows).as_markdown());
    for (const std::string& remark : remarks_on(rows))
      text += fmt::format("\n{}\n", markdown_text(remark));
    if (const auto& tuning = report.tuning) {
      text += fmt::format("\n{}\n{}\n", trials_table(*tuning).as_markdown(),
                          markdown_text(best_text(*tuning, rows)));
    }
  }
  return text;
}

}  // namespace spherelab
