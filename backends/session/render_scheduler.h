#pragma once

#include <cstdint>

namespace spherelab {

/// Sizes launches to last about a tenth of a second: long enough to fill a GPU, and short enough
/// for progress, Ctrl-C and a display's watchdog. Work is counted in samples of pixels.
class RenderScheduler {
 public:
  static constexpr double kTargetMs = 100;

  explicit RenderScheduler(std::uint64_t first_budget) : budget_(first_budget) {}

  std::uint64_t budget() const { return budget_; }

  /// Learns from a launch that did `work` in `ms`.
  void record(std::uint64_t work, double ms);

 private:
  std::uint64_t budget_;
};

}  // namespace spherelab
