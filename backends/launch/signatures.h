#pragma once

#include "backends/code/image_info.h"
#include "backends/code/ptx.h"
#include "backends/launch/launch_file.h"

namespace spherelab {

/// `launch`, with each kernel and constant under its name in `image`. Throws an InputError if one
/// is not there, or if arguments do not match parameters. With `ptx`, which may be empty, their
/// kinds are checked as well as their sizes.
LaunchFile matched_to(const ImageInfo& image, const Ptx& ptx, LaunchFile launch);

}  // namespace spherelab
