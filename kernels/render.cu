#include "kernels/schedule.h"

extern "C" __device__ const unsigned spherelab_params_version = spherelab::kernel::kParamsVersion;

extern "C" __global__ void spherelab_render(
    const __grid_constant__ spherelab::kernel::RenderParams params) {
  spherelab::kernel::render_thread(params);
}
