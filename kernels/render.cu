#include "kernels/entry.h"
#include "kernels/schedule.h"

// Only a kernel that defines this is ever given a `lane_shift` other than 0.
extern "C" __device__ const unsigned spherelab_shares_pixels = 1;

extern "C" __global__ void spherelab_render(
    const __grid_constant__ spherelab::kernel::RenderParams params) {
  spherelab::kernel::render_thread(params);
}
