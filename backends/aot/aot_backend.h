#pragma once

#include "backends/gpu/gpu_backend.h"

namespace spherelab {

/// Machine code that nvcc built and the linker put in, launched through the Runtime API.
std::unique_ptr<Backend> make_aot_backend(const GpuSetting& setting);

}  // namespace spherelab
