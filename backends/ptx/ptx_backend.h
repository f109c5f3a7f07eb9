#pragma once

#include "backends/gpu/gpu_backend.h"

namespace spherelab {

/// nvcc's PTX, which the driver compiles when it is loaded.
std::unique_ptr<Backend> make_ptx_backend(const GpuSetting& setting);

}  // namespace spherelab
