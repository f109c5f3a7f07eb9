#pragma once

#include "kernels/pixel.h"

// How a GPU's threads share out a batch. The grid has 2^lane_shift blocks for each tile of
// blockDim pixels. Lanes that take samples of one pixel follow nearly the same rays.

namespace spherelab::kernel {

#ifdef __CUDACC__

SPHERELAB_FN PixelWork work_of_thread(const Batch& batch, uint32 lane_shift) {
  const uint32 lanes = 1U << lane_shift;
  const uint32 part = blockIdx.x & (lanes - 1);
  const uint32 thread = (part * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
  const uint32 pixel = thread >> lane_shift;
  const uint32 row = lanes == 1 ? threadIdx.y : pixel / blockDim.x;
  return {(blockIdx.x >> lane_shift) * blockDim.x + pixel - row * blockDim.x,
          batch.first_row + blockIdx.y * blockDim.y + row,
          batch.first_sample + (thread & (lanes - 1)), batch.first_sample + batch.sample_count,
          lanes};
}

SPHERELAB_FN bool is_in_rows(const RenderParams& params, const PixelWork& work) {
  return both(work.x < params.film.width, work.y < params.batch.first_row + params.batch.row_count);
}

SPHERELAB_FN bool is_in_batch(const RenderParams& params, const PixelWork& work) {
  return is_in_rows(params, work) && params.film.wants(work.y * params.film.width + work.x);
}

/// `value` of the lane whose number differs from this one's in `bit`. The lanes of a pixel that is
/// outside the batch leave together, so none is ever asked after it has gone.
template <class T>
SPHERELAB_FN T from_partner(T value, uint32 bit) {
  return __shfl_xor_sync(0xffffffff, value, bit);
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

/// Every lane in `mask` must call this, and gets the sum.
SPHERELAB_FN uint32 sum_over_mask(uint32 mask, uint32 value) {
#if __CUDA_ARCH__ >= 800
  return __reduce_add_sync(mask, value);
#else
  // Bit by bit, because a tree of shuffles would break where the mask has gaps.
  uint32 sum = 0;
  for (uint32 weight = 1; __any_sync(mask, value != 0); weight *= 2, value /= 2)
    sum += weight * __popc(__ballot_sync(mask, value % 2));
  return sum;
#endif
}

/// Adds a lane's own result to the film's counters.
SPHERELAB_FN void count(const RenderParams& params, const PixelResult& result) {
  if (both(result.sum.non_finite == 0, params.count_rays == 0)) return;
  Counters& counters = *params.film.counters;
  if (result.sum.non_finite != 0) atomicAdd(&counters.non_finite, uint64{result.sum.non_finite});
  if (params.count_rays == 0) return;
  // An atomic addition for each lane would take longer than a simple picture.
  const uint32 lanes = __activemask();
  const uint32 rays = sum_over_mask(lanes, result.rays);
  if ((threadIdx.y * blockDim.x + threadIdx.x) % 32 != highest_bit(lanes)) return;
  atomicAdd(&counters.rays, uint64{rays});
}

SPHERELAB_FN void sketch_thread(const RenderParams& params) {
  const PixelWork work = work_of_thread(params.batch, 0);
  if (!is_in_rows(params, work)) return;
  uint32 index = work.y * params.film.width + work.x;
  keep_in_register(index);
  const PixelResult result = sketch_pixel(params, work);
  store(params.film.pixels + index, result.sum.mean(1));
  count(params, result);
}

struct FinishPixel {
  const RenderParams& params;
  const PixelWork& work;

  SPHERELAB_FN void operator()(const PixelResult& result) const {
    count(params, result);
    const PixelSum sum = sum_over_lanes(result.sum, work.stride);
    if (work.first != params.batch.first_sample) return;
    store_pixel(params, work.y * params.film.width + work.x, sum);
  }
};

/// For a kernel that has one integrator and one kind of index, which must be those of `params`.
template <class Integrator, IndexKind kKind>
SPHERELAB_FN void pipeline_thread(const RenderParams& params) {
  const PixelWork work = work_of_thread(params.batch, params.lane_shift);
  if (!is_in_batch(params, work)) return;
  FinishPixel{params, work}(sum_pixel<Integrator, Scope::kSpheres>(params, work, kKind));
}

/// For one that has one integrator, and every kind of index.
template <class Integrator, Scope kScope>
SPHERELAB_FN void any_index_thread(const RenderParams& params) {
  const PixelWork work = work_of_thread(params.batch, params.lane_shift);
  if (!is_in_batch(params, work)) return;
  FinishPixel{params,
              work}(sum_pixel<Integrator, kScope>(params, work, params.scene.geometry.index_kind));
}

/// For a kernel that has them all, unless it is specialised.
SPHERELAB_FN void render_thread(const RenderParams& params) {
  if constexpr (may_have(Feature::kSketch) && !kAlwaysShaded &&
                (kIsSpecialized || !kAlwaysRecords)) {
    if (is_sketch(params)) return sketch_thread(params);
  }
  const PixelWork work = work_of_thread(params.batch, params.lane_shift);
  if (!is_in_batch(params, work)) return;
  sample_pixel(params, work, FinishPixel{params, work});
}

#endif

}  // namespace spherelab::kernel
