#pragma once

#include "kernels/steps/share.h"
#include "kernels/trace/geometry_layout.h"

namespace spherelab::kernel {

/// Finds what one ray hits. The loose spheres must have been aimed.
struct TraceRay {
  Geometry geometry;
  Ray ray;
  Hit* hit;

  SPHERELAB_FN void operator()(Share share) const;  // In tracing_steps.h.
};

}  // namespace spherelab::kernel
