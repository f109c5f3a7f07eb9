#pragma once

#include "kernels/schedule.h"

// A pipeline is the kernel for one integrator and one kind of index. It compiles many times sooner
// than the general kernel, and shares its registers with no other. backends/compile/traits.cpp
// chooses one for a picture, by these names. Those for figures serve every kind of index.

// clang-format off
#define SPHERELAB_ON_EACH_INDEX(PIPELINE, name, Integrator, Complete)   \
  PIPELINE(name##_loose, pipeline_thread<Integrator, IndexKind::kNone>) \
  PIPELINE(name##_grid, pipeline_thread<Integrator, IndexKind::kGrid>)  \
  PIPELINE(name##_tree, pipeline_thread<Integrator, IndexKind::kTree>)  \
  PIPELINE(name##_figure, any_index_thread<Complete, Scope::kFigure>)

#define SPHERELAB_PIPELINES(PIPELINE)                                                           \
  PIPELINE(sketch, sketch_thread)                                                               \
  SPHERELAB_ON_EACH_INDEX(PIPELINE, whitted, Whitted, Whitted)                                  \
  SPHERELAB_ON_EACH_INDEX(PIPELINE, path, LamplitPathTracer, PathTracer)                        \
  PIPELINE(path_complete, any_index_thread<PathTracer, Scope::kSpheres>)                        \
  PIPELINE(skylit_grid, pipeline_thread<SkylitPathTracer, IndexKind::kGrid>)                    \
  SPHERELAB_ON_EACH_INDEX(PIPELINE, ao, FirstHit<AmbientOcclusion>, FirstHit<AmbientOcclusion>) \
  SPHERELAB_ON_EACH_INDEX(PIPELINE, studio, FirstHit<Studio>, FirstHit<Studio>)                 \
  SPHERELAB_ON_EACH_INDEX(PIPELINE, aov, AovShader, AovShader)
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
SPHERELAB_ON_EACH_INDEX(SPHERELAB_DEFINE, shader, FirstHit<UserShader>, FirstHit<UserShader>)
#endif
#undef SPHERELAB_DEFINE
#undef SPHERELAB_PIPELINE_FN

}  // namespace spherelab::kernel::pipelines

#endif
