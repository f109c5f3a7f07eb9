#pragma once

#include <vector>

#include "backends/device/device.h"
#include "scenes/model/vec3d.h"

namespace spherelab {

/// The least, the middle and the greatest of some numbers, without the 3% at either end.
struct Quantiles {
  float low, median, high;
};

Quantiles quantiles_of(std::vector<float> values);

/// What about a thousand members say of all. No outlier moves it, and every device takes the same.
struct BulkSample {
  std::vector<kernel::Member> members;
  kernel::Vec3 middle{};
  double typical_size = 0;
  bool is_shuffled = false;  ///< Neighbours in the scene's order are mostly far apart.

  /// Relative to `middle`: a few times the box that nearly all the centres are in.
  kernel::Box surroundings{};
};

BulkSample sample_of(Device& device, const kernel::Bulk& bulk);

}  // namespace spherelab
