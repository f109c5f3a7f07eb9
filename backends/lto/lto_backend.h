#pragma once

#include "backends/gpu/gpu_backend.h"

namespace spherelab {

/// nvcc's library and NVRTC's shader, linked and optimised at run time.
std::unique_ptr<Backend> make_lto_backend(const GpuSetting& setting);

}  // namespace spherelab
