#include <algorithm>
#include <cub/device/device_merge_sort.cuh>
#include <cub/device/device_radix_sort.cuh>
#include <cub/device/device_scan.cuh>

#include "backends/device/cuda/gpu_steps.h"
#include "kernels/steps/tracing_steps.h"

namespace spherelab {
namespace {

template <class Work>
__global__ void run_step(const __grid_constant__ Work work, std::uint32_t count) {
  work(kernel::Share{blockIdx.x * blockDim.x + threadIdx.x, count, gridDim.x * blockDim.x});
}

}  // namespace

cudaError_t start_step(const Step& step, std::uint32_t count) {
  // Enough threads to fill a GPU. More would only have more totals to add up at the end.
  constexpr std::uint32_t kMostBlocks = 1024;
  constexpr std::uint32_t kThreads = 256;
  const std::uint32_t blocks = std::min(count / kThreads + 1, kMostBlocks);
  std::visit([&](const auto& work) { run_step<<<blocks, kThreads>>>(work, count); }, step);
  return cudaGetLastError();
}

cudaError_t start_sort(void* scratch, std::size_t& scratch_bytes, kernel::Member* members,
                       std::uint32_t count) {
  return cub::DeviceMergeSort::SortKeys(scratch, scratch_bytes, members, count,
                                        kernel::MortonOrder{});
}

cudaError_t start_radix_sort(void* scratch, std::size_t& scratch_bytes,
                             std::array<std::uint32_t*, 2> keys,
                             std::array<std::uint32_t*, 2> values, std::uint32_t count,
                             std::uint32_t bits, int& result) {
  cub::DoubleBuffer key_buffer(keys[0], keys[1]);
  cub::DoubleBuffer value_buffer(values[0], values[1]);
  const cudaError_t error = cub::DeviceRadixSort::SortPairs(scratch, scratch_bytes, key_buffer,
                                                            value_buffer, count, 0, bits);
  result = key_buffer.selector;
  return error;
}

cudaError_t start_sum(void* scratch, std::size_t& scratch_bytes, std::uint32_t* numbers,
                      std::uint32_t count) {
  return cub::DeviceScan::ExclusiveSum(scratch, scratch_bytes, numbers, numbers, count);
}

}  // namespace spherelab
