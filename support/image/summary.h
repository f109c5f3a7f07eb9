#pragma once

#include <span>
#include <string>

#include "support/image/image.h"

namespace spherelab {

struct Summary {
  /// XXH3 of the float pixels (red, green, blue and alpha, in rows from the top), in hexadecimal.
  std::string hash;
  double mean;  ///< Of linear red, green and blue.
};

Summary summary_of(std::span<const Rgba> pixels);
inline std::string hash_of(const Image& image) { return summary_of(image.pixels).hash; }
inline double mean_of(const Image& image) { return summary_of(image.pixels).mean; }

}  // namespace spherelab
