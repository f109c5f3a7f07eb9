#pragma once

#include <string_view>

#include "backends/code/image_info.h"

// NVIDIA does not document this format. What is read here agrees with cuobjdump and nvdisasm.

namespace spherelab {

bool is_cubin(std::string_view bytes);

/// The size of the cubin that `bytes` begin with, as its header gives it.
std::uint64_t cubin_size(std::string_view bytes);

/// Damage is an InputError.
ImageInfo read_cubin(std::string_view bytes);

/// Only what it was built for and by, and its kernels' names, which spares reading its code.
ImageInfo skim_cubin(std::string_view bytes);

}  // namespace spherelab
