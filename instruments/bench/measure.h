#pragma once

#include <functional>
#include <optional>
#include <span>
#include <vector>

namespace spherelab {

/// Renders one frame and returns its milliseconds, or nothing if it failed and must be dropped.
/// This is the only clock that measuring has.
using TimedFrame = std::function<std::optional<double>()>;

/// How long each contender is run, in its own milliseconds.
struct Effort {
  double warm_up_ms = 50;
  double least_ms = 250;
  double most_ms = 2000;  ///< Then it ends, however wide the spread, though not before 3 frames.
};

/// Times the contenders in turn, so that a drifting clock speed treats all alike, until every
/// median is known to half a percent. Returns each one's timings.
std::vector<std::vector<double>> measure(std::span<const TimedFrame> contenders,
                                         const Effort& effort);

}  // namespace spherelab
