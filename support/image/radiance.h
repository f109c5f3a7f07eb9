#pragma once

#include <string_view>

#include "support/image/image.h"

namespace spherelab {

/// A Radiance picture (.hdr), with the values as they are stored. Throws an InputError.
/// stb_image reads these too, but never returns from one that is cut off.
Image decode_radiance(std::string_view bytes);

}  // namespace spherelab
