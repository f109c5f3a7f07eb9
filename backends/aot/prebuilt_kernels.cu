// What nvcc builds for `aot` and `ptx`: one module, with an entry point for each pipeline.

#include <cstring>

#include "kernels/pipelines.cu"

#define SPHERELAB_ENTRY(name, ...)                                      \
  extern "C" __global__ void spherelab_render_##name(                   \
      const __grid_constant__ spherelab::kernel::RenderParams params) { \
    spherelab::kernel::pipelines::name(params);                         \
  }
SPHERELAB_PIPELINES(SPHERELAB_ENTRY)

/// What the Runtime API knows the pipeline's entry point by, or null. cmake/RunNvcc.cmake adds the
/// math mode to this function's name.
extern "C" const void* spherelab_find_entry(const char* pipeline) {
#define SPHERELAB_MATCH(name, ...) \
  if (std::strcmp(pipeline, #name) == 0) return reinterpret_cast<void*>(spherelab_render_##name);
  SPHERELAB_PIPELINES(SPHERELAB_MATCH)
  return nullptr;
}
