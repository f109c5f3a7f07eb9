#pragma once

#include "kernels/pixel.h"

// How a GPU's threads share out a batch. The grid has 2^lane_shift blocks for each tile of
// blockDim pixels. Lanes that take samples of one pixel follow nearly the same rays.

namespace spherelab::kernel {

#ifdef __CUDACC__

constexpr uint32 kWholeWarp = 0xffffffff;

SPHERELAB_FN PixelWork work_of_thread(const RenderParams& params) {
  const uint32 lanes = 1U << params.lane_shift;
  const uint32 part = blockIdx.x & (lanes - 1);
  const uint32 thread = (part * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
  const uint32 pixel = thread >> params.lane_shift;
  const uint32 row = lanes == 1 ? threadIdx.y : pixel / blockDim.x;
  const Batch& batch = params.batch;
  return {(blockIdx.x >> params.lane_shift) * blockDim.x + pixel - row * blockDim.x,
          batch.first_row + blockIdx.y * blockDim.y + row,
          batch.first_sample + (thread & (lanes - 1)), batch.first_sample + batch.sample_count,
          lanes};
}

/// `value` of the lane whose number differs from this one's in `bit`.
template <class T>
SPHERELAB_FN T from_partner(T value, uint32 bit) {
  return __shfl_xor_sync(kWholeWarp, value, bit);
}

SPHERELAB_FN PixelSum sum_over_lanes(PixelSum sum, uint32 lanes) {
  for (uint32 bit = 1; bit < lanes; bit *= 2) {
    sum.add(PixelSum{{from_partner(sum.red.steps, bit)},
                     {from_partner(sum.green.steps, bit)},
                     {from_partner(sum.blue.steps, bit)},
                     from_partner(sum.covered, bit),
                     from_partner(sum.non_finite, bit)});
  }
  return sum;
}

/// One atomic addition for the warp; one for each lane would take longer than a simple picture.
SPHERELAB_FN void count_rays(uint64 rays, Counters& counters) {
  for (uint32 bit = 1; bit < 32; bit *= 2) rays += from_partner(rays, bit);
  if ((threadIdx.y * blockDim.x + threadIdx.x) % 32 == 0) atomicAdd(&counters.rays, rays);
}

SPHERELAB_FN void render_thread(const RenderParams& params) {
  PixelWork work = work_of_thread(params);
  const Batch& batch = params.batch;
  const bool in_batch = work.x < params.film.width && work.y < batch.first_row + batch.row_count;
  if (!in_batch) work.end = 0;  // The thread stays, because its warp's shuffles count on it.

  Tracer tracer(params, work.x, work.y);
  const PixelSum sum = sum_over_lanes(sample_pixel(params, work, tracer), work.stride);
  if (params.count_rays != 0) count_rays(tracer.rays(), *params.film.counters);
  if (!in_batch || work.first != batch.first_sample) return;
  if (sum.non_finite != 0) atomicAdd(&params.film.counters->non_finite, uint64{sum.non_finite});
  store_pixel(params, work.x, work.y, sum);
}

#endif

}  // namespace spherelab::kernel
