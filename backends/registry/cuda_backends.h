#pragma once

#include "backends/cuda.h"
#include "backends/machine.h"

// All that the rest of the program asks of CUDA. A build without it has these too, only to say so.

namespace spherelab {

Cuda make_cuda(const MachineOptions& machine);

/// The driver, each GPU, and each part of the toolkit.
std::vector<Finding> check_cuda();

}  // namespace spherelab
