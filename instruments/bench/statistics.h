#pragma once

#include <cstddef>
#include <vector>

#include "support/text/names.h"

namespace spherelab {

/// Of a set of timings. Nothing here assumes that they are normally distributed; they never are.
struct Spread {
  double median = 0, p5 = 0, p95 = 0;
  double low = 0, high = 0;  ///< A 99% confidence interval of the median; with few, all of them.
  std::size_t count = 0;
};

/// There must be at least one.
Spread spread_of(std::vector<double> timings);

enum class Verdict { kFaster, kSlower, kSame };

inline constexpr Names<Verdict, 3> kVerdictNames{"verdict",
                                                 {"faster", "slower", "no measurable difference"}};

/// For timings taken in turn in one process. Swapping the two swaps faster and slower.
Verdict verdict_on(const Spread& candidate, const Spread& reference);

/// For timings from different runs, which differ by more than either's own scatter shows.
Verdict verdict_across_runs(const Spread& now, const Spread& before);

}  // namespace spherelab
