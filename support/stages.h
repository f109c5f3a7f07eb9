#pragma once

#include <algorithm>
#include <chrono>
#include <string>
#include <utility>
#include <vector>

namespace spherelab {

class Stopwatch {
 public:
  /// Milliseconds since the last lap, or since construction.
  double lap() {
    const auto then = std::exchange(start_, std::chrono::steady_clock::now());
    return std::chrono::duration<double, std::milli>(start_ - then).count();
  }

 private:
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
};

struct Stage {
  std::string name;
  double ms;
};

/// Where time went, in the order in which it was spent.
using Stages = std::vector<Stage>;

/// Adds each time to the stage of its name.
inline void add_stages(Stages& total, const Stages& more) {
  for (const Stage& stage : more) {
    const auto known =
        std::ranges::find_if(total, [&](const Stage& other) { return other.name == stage.name; });
    if (known == total.end()) {
      total.push_back(stage);
    } else if (stage.name != "context") {  // Every kernel reports the same one.
      known->ms += stage.ms;
    }
  }
}

}  // namespace spherelab
