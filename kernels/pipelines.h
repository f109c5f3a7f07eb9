#pragma once

#include "kernels/schedule.h"

// A pipeline is the kernel for one integrator and one kind of index. It compiles many times sooner
// than the general kernel, and shares its registers with no other. backends/compile/traits.cpp
// chooses one for a picture, by these names.

// clang-format off
#define SPHERELAB_ON_EACH_INDEX(PIPELINE, name, Integrator)             \
  PIPELINE(name##_loose, pipeline_thread<Integrator, IndexKind::kNone>) \
  PIPELINE(name##_grid, pipeline_thread<Integrator, IndexKind::kGrid>)  \
  PIPELINE(name##_tree, pipeline_thread<Integrator, IndexKind::kTree>)

#define SPHERELAB_PIPELINES(PIPELINE)                               \
  PIPELINE(sketch, sketch_thread)                                   \
  SPHERELAB_ON_EACH_INDEX(PIPELINE, whitted, Whitted)               \
  SPHERELAB_ON_EACH_INDEX(PIPELINE, path, LamplitPathTracer)        \
  PIPELINE(path_complete, any_index_thread<PathTracer>)             \
  PIPELINE(skylit_grid, pipeline_thread<SkylitPathTracer, IndexKind::kGrid>) \
  SPHERELAB_ON_EACH_INDEX(PIPELINE, ao, FirstHit<AmbientOcclusion>) \
  SPHERELAB_ON_EACH_INDEX(PIPELINE, studio, FirstHit<Studio>)       \
  SPHERELAB_ON_EACH_INDEX(PIPELINE, aov, AovShader)
// clang-format on

#ifdef __CUDACC__

namespace spherelab::kernel::pipelines {

// A library exports them all, and the link keeps the one that its entry point calls.
#ifdef SPHERELAB_LINKED
#define SPHERELAB_PIPELINE_FN SPHERELAB_LINKED_FN
#else
#define SPHERELAB_PIPELINE_FN SPHERELAB_FN
#endif

#define SPHERELAB_DEFINE(name, ...) \
  SPHERELAB_PIPELINE_FN void name(const RenderParams& params) { __VA_ARGS__(params); }
SPHERELAB_DEFINE(general, render_thread)
SPHERELAB_PIPELINES(SPHERELAB_DEFINE)
#if defined(SPHERELAB_SHADED) || defined(SPHERELAB_LINKED)
SPHERELAB_ON_EACH_INDEX(SPHERELAB_DEFINE, shader, FirstHit<UserShader>)
#endif
#undef SPHERELAB_DEFINE
#undef SPHERELAB_PIPELINE_FN

}  // namespace spherelab::kernel::pipelines

#endif
