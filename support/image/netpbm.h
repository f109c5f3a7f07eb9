#pragma once

#include <string>

#include "support/image/display.h"

// Neither format has alpha.

namespace spherelab {

/// Binary PPM and PGM (P6, P5) as values from 0 to 1, or PFM (PF, Pf). Throws an InputError.
Image decode_netpbm(std::string_view bytes);

std::string encode_ppm(const DisplayImage& image);
std::string encode_pfm(const Image& image);

}  // namespace spherelab
