#pragma once

#include "kernels/shade/tracer.h"

// A user's `shade` in place of the integrator. SPHERELAB_SHADED says that it is in this translation
// unit, and SPHERELAB_LINKED that the linker will say whether there is one.

#if defined(SPHERELAB_SHADED) || defined(SPHERELAB_LINKED)

#include "kernels/shade/shader_calls.h"

__device__ bool spherelab_has_shader();

namespace spherelab::kernel {

using UserShader = ShadedBy<::shade>;

}  // namespace spherelab::kernel

#endif
