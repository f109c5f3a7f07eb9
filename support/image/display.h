#pragma once

#include <string>

#include "kernels/post/tone_map.h"
#include "support/image/image.h"

namespace spherelab {

using kernel::Rgba8;
using kernel::ToneMap;
using DisplayImage = Raster<Rgba8>;

/// Of a size that a file claims. Throws an InputError if that is empty or past the limits.
Image blank_image(std::int64_t width, std::int64_t height);
/// Only its checks.
void require_room_for_image(std::int64_t width, std::int64_t height);

DisplayImage develop(const Image& image, const ToneMap& map);

/// Each byte over 255, times alpha: what reading the picture back from a PNG gives.
Image as_stored(const DisplayImage& image);

inline Rgba8 over_black(Rgba8 pixel) {
  if (pixel.alpha == 255) return pixel;
  const auto of = [&](int byte) {
    return static_cast<unsigned char>((byte * pixel.alpha + 127) / 255);
  };
  return {of(pixel.red), of(pixel.green), of(pixel.blue), 255};
}

/// Three bytes for each pixel.
std::string rgb_bytes(const DisplayImage& image);

bool is_opaque(const Image& image);

/// The image over black.
Image without_alpha(Image image);

}  // namespace spherelab
