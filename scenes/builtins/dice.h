#pragma once

#include <random>

namespace spherelab {

/// The random numbers of generated scenes. The standard fixes this engine's output, but not that
/// of its distributions, so none is used.
class Dice {
 public:
  /// In [low, low + range).
  float roll(float low = 0, float range = 1) {
    return low + range * (static_cast<float>(engine_() >> 8) * 0x1p-24f);
  }

 private:
  std::mt19937 engine_{1};
};

}  // namespace spherelab
