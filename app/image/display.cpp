#include "app/image/display.h"

#include <algorithm>
#include <cstring>

#include "scenes/parallel.h"

namespace spherelab {

DisplayImage develop(const Image& image, const ToneMap& map) {
  DisplayImage display(image.width, image.height);
  parallel_for(image.pixels.size(), 1U << 14, [&](std::size_t begin, std::size_t end) {
    for (std::size_t i = begin; i < end; ++i) display.pixels[i] = tone_map(image.pixels[i], map);
  });
  return display;
}

std::string rgb_bytes(const DisplayImage& image) {
  std::string bytes(3 * image.pixels.size(), '\0');
  for (std::size_t i = 0; i < image.pixels.size(); ++i)
    std::memcpy(&bytes[3 * i], &image.pixels[i], 3);
  return bytes;
}

bool is_opaque(const Image& image) {
  return std::all_of(image.pixels.begin(), image.pixels.end(),
                     [](const Rgba& pixel) { return pixel.alpha == 1; });
}

Image without_alpha(Image image) {
  for (Rgba& pixel : image.pixels) pixel.alpha = 1;
  return image;
}

}  // namespace spherelab
