#include "instruments/bench/measure.h"

#include <algorithm>
#include <numeric>

#include "instruments/bench/statistics.h"

namespace spherelab {
namespace {

constexpr std::size_t kFewestFrames = 3;
constexpr std::size_t kFramesToTrust = 12;
constexpr std::size_t kMostFrames = 2000;

struct Contender {
  const TimedFrame* frame;
  std::vector<double> timings = {};
  bool failed = false;

  double spent() const { return std::accumulate(timings.begin(), timings.end(), 0.0); }

  bool is_settled(const Effort& effort) const {
    if (timings.size() < kFramesToTrust || spent() < effort.least_ms) return false;
    const Spread spread = spread_of(timings);
    return spread.high - spread.low <= 0.01 * spread.median;
  }

  bool is_out_of_time(double allowed_ms, std::size_t fewest) const {
    return failed || timings.size() >= kMostFrames ||
           (timings.size() >= fewest && spent() >= allowed_ms);
  }
};

/// One frame of each that `takes_part`. The order changes from round to round, so that none always
/// runs first or always follows the same other.
template <class TakesPart>
void run_round(std::vector<Contender>& all, std::size_t round, const TakesPart& takes_part) {
  for (std::size_t turn = 0; turn < all.size(); ++turn) {
    const std::size_t place = (turn + round / 2) % all.size();
    Contender& contender = all[round % 2 == 0 ? place : all.size() - 1 - place];
    if (!takes_part(contender)) continue;
    const std::optional<double> ms = (*contender.frame)();
    contender.failed = !ms;
    if (ms) contender.timings.push_back(*ms);
  }
}

}  // namespace

std::vector<std::vector<double>> measure(std::span<const TimedFrame> contenders,
                                         const Effort& effort) {
  std::vector<Contender> all;
  for (const TimedFrame& frame : contenders) all.push_back({&frame});
  const auto any = [&](const auto& holds) { return std::ranges::any_of(all, holds); };

  const auto is_cold = [&](const Contender& c) { return !c.is_out_of_time(effort.warm_up_ms, 0); };
  for (std::size_t round = 0; any(is_cold); ++round) run_round(all, round, is_cold);
  for (Contender& contender : all) contender.timings.clear();

  // Those that have settled keep their turns, so that all are timed over the same stretch.
  const auto has_time = [&](const Contender& c) {
    return !c.is_out_of_time(effort.most_ms, kFewestFrames);
  };
  const auto needs_more = [&](const Contender& c) { return has_time(c) && !c.is_settled(effort); };
  for (std::size_t round = 0; any(needs_more); ++round) run_round(all, round, has_time);

  std::vector<std::vector<double>> timings;
  timings.reserve(all.size());
  for (Contender& contender : all) timings.push_back(std::move(contender.timings));
  return timings;
}

}  // namespace spherelab
