#include "app/image/summary.h"

#include <fmt/core.h>
#include <xxhash.h>

namespace spherelab {

std::string hash_of(const Image& image) {
  return fmt::format("{:016x}",
                     XXH3_64bits(image.pixels.data(), image.pixels.size() * sizeof(Rgba)));
}

double mean_of(const Image& image) {
  double sum = 0;
  for (const Rgba& pixel : image.pixels) sum += double{pixel.red} + pixel.green + pixel.blue;
  return sum / (3 * static_cast<double>(image.pixels.size()));
}

}  // namespace spherelab
