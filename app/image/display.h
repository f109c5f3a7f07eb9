#pragma once

#include <string>

#include "backends/image.h"
#include "kernels/post/tone_map.h"

namespace spherelab {

using kernel::Rgba8;
using kernel::ToneMap;
using DisplayImage = Raster<Rgba8>;

DisplayImage develop(const Image& image, const ToneMap& map);

/// Three bytes for each pixel.
std::string rgb_bytes(const DisplayImage& image);

bool is_opaque(const Image& image);

/// The image over black.
Image without_alpha(Image image);

}  // namespace spherelab
