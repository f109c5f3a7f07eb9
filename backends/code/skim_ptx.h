#pragma once

#include <string_view>

#include "backends/code/image_info.h"

// Libraries hold gigabytes of PTX, which would take minutes to parse.

namespace spherelab {

/// What the head of the text says: its version, target and compiler. The version is 0 if this is
/// not PTX.
ImageInfo ptx_origin(std::string_view text);

/// That, its kernels' names, and the functions that it declares and does not define.
ImageInfo skim_ptx(std::string_view text);

}  // namespace spherelab
