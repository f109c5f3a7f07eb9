#pragma once

#include "kernels/params.h"

// What every kernel, built in or a user's, needs beside its entry point:
//
//   extern "C" __global__ void spherelab_render(const __grid_constant__ RenderParams params)

#ifdef __CUDACC__
extern "C" __device__ const unsigned spherelab_params_version = spherelab::kernel::kParamsVersion;
#endif
