#include "instruments/bench/report.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "support/build_config.h"
#include "support/parallel.h"

namespace spherelab {
namespace {

std::size_t stage_index(std::string_view name) {
  return index_of_name("stage", name, kStartupStages);
}

Payback payback_of(double extra_ms, const BenchRow& row, const BenchRow& reference) {
  if (row.verdict != Verdict::kFaster) return {extra_ms, std::nullopt};
  const double saved_each_frame = reference.kernel_ms.median - row.kernel_ms.median;
  return {extra_ms,
          static_cast<std::uint64_t>(std::max(std::ceil(extra_ms / saved_each_frame), 1.0))};
}

}  // namespace

void Startup::add(const Stages& stages) {
  for (const Stage& stage : stages) ms[stage_index(stage.name)] += stage.ms;
}

double Startup::total() const { return std::accumulate(ms.begin(), ms.end(), 0.0); }

double Startup::for_code() const {
  return ms[stage_index("compile")] + ms[stage_index("link")] + ms[stage_index("load")];
}

void judge(std::vector<BenchRow>& rows) {
  const BenchRow* reference = nullptr;
  for (BenchRow& row : rows) {
    if (row.failure) continue;
    if (reference == nullptr) {
      reference = &row;
      continue;
    }
    row.verdict = verdict_on(row.kernel_ms, reference->kernel_ms);
    row.speedup = reference->kernel_ms.median / row.kernel_ms.median;
    if (!row.compiles_at_run_time) continue;
    // The reference is taken as already built, as it is for someone weighing a change from it.
    const auto against_reference = [&](double code_ms) {
      return payback_of(code_ms - reference->startup.for_code(), row, *reference);
    };
    row.payback = against_reference(row.startup.for_code());
    if (row.uncached_code_ms) row.uncached_payback = against_reference(*row.uncached_code_ms);
  }
}

BenchReport blank_report() {
  BenchReport report;
  report.version = build::kVersion;
  report.threads = thread_count();
  report.toolkit = build::kCudaVersion;
  return report;
}

}  // namespace spherelab
