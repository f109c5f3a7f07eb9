#include "app/cli/progress_bar.h"

#include <fmt/core.h>

#include <cmath>
#include <cstdio>
#include <utility>

namespace spherelab {
namespace {

void redraw(const std::string& line) {
  static_cast<void>(std::fputs(("\r\x1b[K" + line).c_str(), stderr));
}

}  // namespace

void ProgressBar::clear() {
  if (std::exchange(drawn_, false)) redraw("");
}

void ProgressBar::show(double fraction) {
  constexpr double kPatienceMs = 300;
  constexpr int kCells = 30;
  elapsed_ms_ += stopwatch_.lap();
  if (!enabled_ || elapsed_ms_ < kPatienceMs || fraction <= 0) return;
  const long seconds_left = std::lround(elapsed_ms_ / 1000 * (1 - fraction) / fraction);
  redraw(fmt::format("{} [{:-<{}}] {:3.0f}%, {}:{:02} left", label_,
                     std::string(static_cast<std::size_t>(fraction * kCells), '#'), kCells,
                     std::floor(100 * fraction), seconds_left / 60, seconds_left % 60));
  drawn_ = true;
}

}  // namespace spherelab
