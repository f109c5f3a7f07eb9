#pragma once

#include <driver_types.h>

#include <array>
#include <cstddef>
#include <cstdint>

#include "backends/device/step.h"

// The part of Gpu that nvcc compiles. All of it runs on the default stream of the current context.

namespace spherelab {

cudaError_t start_step(const Step& step, std::uint32_t count);

// As in CUB, a call with no `scratch` only sets `scratch_bytes`.
cudaError_t start_sort(void* scratch, std::size_t& scratch_bytes, kernel::Member* members,
                       std::uint32_t count);
/// Sorts from the first of each pair of arrays, and says which has the `result`.
cudaError_t start_radix_sort(void* scratch, std::size_t& scratch_bytes,
                             std::array<std::uint32_t*, 2> keys,
                             std::array<std::uint32_t*, 2> values, std::uint32_t count,
                             std::uint32_t bits, int& result);
cudaError_t start_sum(void* scratch, std::size_t& scratch_bytes, std::uint32_t* numbers,
                      std::uint32_t count);

}  // namespace spherelab
