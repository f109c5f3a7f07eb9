#include "kernels/params.h"
#include "kernels/post/develop.h"

using namespace spherelab::kernel;

extern "C" __device__ const unsigned spherelab_params_version = kParamsVersion;

extern "C" __global__ void spherelab_develop(const __grid_constant__ DevelopParams params) {
  const uint32 index = blockIdx.x * blockDim.x + threadIdx.x;
  const uint64 rank = index < params.width * params.height ? develop_pixel(params, index) : 0;
  const uint64 differing = __syncthreads_count(rank != 0);
  if (threadIdx.x == 0 && differing != 0) atomicAdd(&params.comparison->differing, differing);
  // Looking first spares nearly every thread its atomic operation.
  if (rank != 0 && rank > __ldcg(&params.comparison->worst))
    atomicMax(&params.comparison->worst, rank);
}
