#include "app/image/netpbm.h"

#include <fmt/core.h>

#include <bit>

namespace spherelab {

std::string encode_ppm(const DisplayImage& image) {
  return fmt::format("P6\n{} {}\n255\n", image.width, image.height) + rgb_bytes(image);
}

std::string encode_pfm(const Image& image) {
  // The sign of the scale gives the byte order, and rows run from the bottom.
  std::string bytes = fmt::format("PF\n{} {}\n{}\n", image.width, image.height,
                                  std::endian::native == std::endian::little ? "-1.0" : "1.0");
  for (std::uint32_t y = image.height; y-- > 0;) {
    for (std::uint32_t x = 0; x < image.width; ++x) {
      bytes.append(reinterpret_cast<const char*>(&image.at(x, y)), 3 * sizeof(float));
    }
  }
  return bytes;
}

}  // namespace spherelab
