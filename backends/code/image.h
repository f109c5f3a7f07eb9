#pragma once

#include <string>
#include <string_view>

#include "backends/code/image_info.h"

// For a cubin, PTX or a fatbin alike. Damage is an InputError.

namespace spherelab {

/// The cubin or PTX that a driver takes from a fatbin for that GPU; anything else is returned as it
/// is. Throws an InputError that lists what the fatbin has, if nothing suits.
std::string image_in(std::string_view image, int gpu);

/// Of a cubin or PTX.
ImageInfo describe_image(std::string_view image);

/// The entry points and variables that `image` has on that GPU.
inline ImageInfo describe_image(std::string_view image, int gpu) {
  return describe_image(image_in(image, gpu));
}

/// As the source spells it. A name that is not mangled stays as it is.
std::string demangled(const std::string& name);

}  // namespace spherelab
