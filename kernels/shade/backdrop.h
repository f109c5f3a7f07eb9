#pragma once

#include "kernels/shade/tracer.h"

namespace spherelab::kernel {

/// What any integrator does in a pixel that no sphere shows in, without the registers it needs.
/// It knows no environment.
class Backdrop {
 public:
  SPHERELAB_FN void start(const Ray& ray, const Sampler& /*sampler*/) { ray_ = ray; }

  SPHERELAB_FN bool advance(Tracer& tracer, Sample& sample) const {
    tracer.note_camera_hit(ray_, {kFar, kNoSphere});
    tracer.escape<false>(ray_, splat(1), sample);
    return false;
  }

 private:
  Ray ray_;
};

}  // namespace spherelab::kernel
