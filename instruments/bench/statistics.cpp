#include "instruments/bench/statistics.h"

#include <algorithm>
#include <cmath>

namespace spherelab {
namespace {

double quantile(const std::vector<double>& sorted, double fraction) {
  const double place = fraction * static_cast<double>(sorted.size() - 1);
  const auto below = static_cast<std::size_t>(place);
  return std::lerp(sorted[below], sorted[std::min(below + 1, sorted.size() - 1)],
                   place - std::floor(place));
}

struct Interval {
  double low, high;
};

/// `margin` is relative. A microsecond more covers the resolution of a GPU's timer.
Interval widened(Interval interval, double margin) {
  constexpr double kResolutionMs = 0.001;
  return {interval.low * (1 - margin) - kResolutionMs,
          interval.high * (1 + margin) + kResolutionMs};
}

Verdict order_of(Interval candidate, Interval reference) {
  if (candidate.high < reference.low) return Verdict::kFaster;
  return candidate.low > reference.high ? Verdict::kSlower : Verdict::kSame;
}

}  // namespace

Spread spread_of(std::vector<double> timings) {
  std::sort(timings.begin(), timings.end());
  // The number of timings below the true median is binomial, with a deviation of sqrt(n) / 2.
  constexpr double kDeviationsFor99 = 2.576;
  const auto count = static_cast<double>(timings.size());
  const auto outside = static_cast<std::size_t>(
      std::max((count - kDeviationsFor99 * std::sqrt(count)) / 2 - 0.5, 0.0));
  return {quantile(timings, 0.5),
          quantile(timings, 0.05),
          quantile(timings, 0.95),
          timings[outside],
          timings[timings.size() - 1 - outside],
          timings.size()};
}

Verdict verdict_on(const Spread& candidate, const Spread& reference) {
  // Two copies of one kernel can differ steadily by where they lie in memory, which no number of
  // frames averages out. And a handful of frames says little of the next.
  const auto interval = [](const Spread& s) {
    return widened({s.low, s.high}, s.count < 8 ? 0.05 : 0.01);
  };
  return order_of(interval(candidate), interval(reference));
}

Verdict verdict_across_runs(const Spread& now, const Spread& before) {
  const auto interval = [](const Spread& s) {
    // One stall can stretch p95 without limit, and must not hide a regression for good.
    const double reach = std::clamp((s.p95 - s.p5) / 2, 0.0, s.median / 4);
    return widened({s.median - reach, s.median + reach}, 0.015);
  };
  return order_of(interval(now), interval(before));
}

}  // namespace spherelab
