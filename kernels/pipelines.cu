// All of a module but its entry points, each of which calls one of the pipelines.

#include "kernels/entry.h"
#include "kernels/pipelines.h"

extern "C" __device__ const unsigned spherelab_shares_pixels = 1;
