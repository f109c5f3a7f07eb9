#pragma once

#include <cstddef>

#include "kernels/params_layout.h"

namespace spherelab {

/// Renders the batch's samples of the film's pixels [begin, end), and returns what it counted.
using CpuFunction = kernel::Counters (*)(const kernel::RenderParams& params, std::size_t begin,
                                         std::size_t end);

/// Runs anywhere. Without fused multiply-add in hardware it calls the C library's, which is exact.
CpuFunction portable_cpu_function();

/// The same bits, with the instructions that this processor has.
CpuFunction fastest_cpu_function();

}  // namespace spherelab
