#pragma once

#include <string>

#include "app/image/display.h"

// Neither format has alpha.

namespace spherelab {

std::string encode_ppm(const DisplayImage& image);
std::string encode_pfm(const Image& image);

}  // namespace spherelab
