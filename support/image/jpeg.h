#pragma once

#include <string_view>

#include "support/image/image.h"

namespace spherelab {

inline bool is_jpeg(std::string_view bytes) { return bytes.starts_with("\xff\xd8\xff"); }

/// Values from 0 to 1, as stored. Throws an InputError.
Image decode_jpeg(std::string_view bytes);

}  // namespace spherelab
