// The same kernel, writing down what its rays do.
#define SPHERELAB_RECORDS
#include "kernels/render.cu"
