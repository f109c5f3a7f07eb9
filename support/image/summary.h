#pragma once

#include <span>
#include <string>

#include "support/image/image.h"

namespace spherelab {

/// XXH3 of the float pixels (red, green, blue and alpha, in rows from the top), in hexadecimal.
std::string hash_of(const Image& image);

/// Of linear red, green and blue.
double mean_of(const Image& image);

struct Summary {
  std::string hash;
  double mean;
};

/// Both of those, in one pass through memory.
Summary summary_of(std::span<const Rgba> pixels);

}  // namespace spherelab
