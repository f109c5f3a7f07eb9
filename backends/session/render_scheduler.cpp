#include "backends/session/render_scheduler.h"

#include <algorithm>

namespace spherelab {

void RenderScheduler::record(std::uint64_t work, double ms) {
  // Rows differ in cost, so a quick launch is trusted only so far.
  constexpr double kMostGrowth = 8;
  const double scale = kTargetMs / std::max(ms, kTargetMs / kMostGrowth);
  const auto fitting = static_cast<std::uint64_t>(static_cast<double>(work) * scale);
  // A short remainder says little about the rate, so only a slow launch lowers the budget.
  budget_ = std::max(fitting, ms > kTargetMs ? 1 : budget_);
}

}  // namespace spherelab
