#include "support/image/display.h"

#include <algorithm>
#include <cstring>

#include "kernels/post/develop.h"
#include "support/host_memory.h"
#include "support/input_error.h"
#include "support/limits.h"
#include "support/parallel.h"

namespace spherelab {

void require_room_for_image(std::int64_t width, std::int64_t height) {
  if (width < 1 || height < 1 || std::max(width, height) > limits::kImageSide ||
      std::cmp_greater(width * height, limits::kPixels)) {
    throw InputError("a picture cannot be {}x{} pixels", width, height);
  }
  require_host_bytes(static_cast<std::size_t>(width * height) * sizeof(Rgba),
                     fmt::format("{}x{} pixels", width, height));
}

Image blank_image(std::int64_t width, std::int64_t height) {
  require_room_for_image(width, height);
  return {static_cast<std::uint32_t>(width), static_cast<std::uint32_t>(height)};
}

DisplayImage develop(const Image& image, const ToneMap& map) {
  DisplayImage display(image.width, image.height);
  kernel::Develop step{};
  step.reference = step.image = image.pixels.data();
  step.width = image.width;
  step.display = display.pixels.data();
  step.overlay.tone_map = map;
  parallel_for(image.pixels.size(), 1U << 14, [&](std::size_t begin, std::size_t end) {
    step({static_cast<std::uint32_t>(begin), static_cast<std::uint32_t>(end), 1});
  });
  return display;
}

Image as_stored(const DisplayImage& image) {
  Image stored(image.width, image.height);
  const auto value = [](unsigned char byte) { return static_cast<float>(byte) / 255; };
  std::transform(image.pixels.begin(), image.pixels.end(), stored.pixels.begin(), [&](Rgba8 p) {
    const float alpha = value(p.alpha);
    return Rgba{value(p.red) * alpha, value(p.green) * alpha, value(p.blue) * alpha, alpha};
  });
  return stored;
}

std::string rgb_bytes(const DisplayImage& image) {
  std::string bytes(3 * image.pixels.size(), '\0');
  for (std::size_t i = 0; i < image.pixels.size(); ++i)
    std::memcpy(&bytes[3 * i], &image.pixels[i], 3);
  return bytes;
}

bool is_opaque(const Image& image) {
  return std::ranges::all_of(image.pixels, [](const Rgba& pixel) { return pixel.alpha == 1; });
}

Image without_alpha(Image image) {
  for (Rgba& pixel : image.pixels) pixel.alpha = 1;
  return image;
}

}  // namespace spherelab
