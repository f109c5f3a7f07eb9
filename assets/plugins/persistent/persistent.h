#pragma once

#include "kernels/schedule.h"

// Persistent warps: the GPU is filled once, and each warp takes the next tile of 8x4 pixels when it
// has finished its last. Aila and Laine, "Understanding the Efficiency of Ray Traversal on GPUs".

namespace {

using namespace spherelab::kernel;

__global__ void render_tiles(const __grid_constant__ RenderParams params, uint32* next_tile) {
  const Batch& batch = params.batch;
  const uint32 across = (params.film.width + 7) / 8;
  const uint32 tiles = across * ((batch.row_count + 3) / 4);
  const uint32 lane = threadIdx.x % 32;
  while (true) {
    const uint32 tile = __shfl_sync(0xffffffff, lane == 0 ? atomicAdd(next_tile, 1) : 0, 0);
    if (tile >= tiles) return;
    const PixelWork work{tile % across * 8 + lane % 8,
                         batch.first_row + tile / across * 4 + lane / 8, batch.first_sample,
                         batch.first_sample + batch.sample_count, 1};
    if (is_in_batch(params, work)) sample_pixel(params, work, FinishPixel{params, work});
  }
}

}  // namespace
