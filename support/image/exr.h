#pragma once

#include <string>

#include "support/image/image.h"
#include "support/image/layers.h"
#include "support/image/metadata.h"

namespace spherelab {

/// The display window of its main layer. Throws an InputError.
Image decode_exr(std::string_view bytes);

/// What `encode_exr` was given. Throws an InputError.
Metadata exr_metadata(std::string_view bytes);

/// 32-bit floats, compressed without loss. Alpha is left out if every pixel is opaque.
std::string encode_exr(const Image& image, const Metadata& metadata = {},
                       const ImageLayers& layers = {});

}  // namespace spherelab
