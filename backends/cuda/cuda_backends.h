#pragma once

#include "backends/registry.h"

namespace spherelab {

/// aot, nvrtc and ptx. A build without CUDA has them too, only to say that they are unavailable.
Backends make_cuda_backends(const MachineOptions& machine);

}  // namespace spherelab
