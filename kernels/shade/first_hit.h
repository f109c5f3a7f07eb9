#pragma once

#include "kernels/shade/tracer.h"

namespace spherelab::kernel {

/// An integrator that follows no ray past the sphere which the camera sees. A `Look` has
/// `static Vec3 radiance(Tracer&, const Ray&, const Hit&, const Sampler&)`.
template <class Look>
class FirstHit {
 public:
  SPHERELAB_FN void start(const Ray& ray, const Sampler& sampler) {
    ray_ = ray;
    sampler_ = sampler;
  }

  SPHERELAB_FN bool advance(Tracer& tracer, Sample& sample) const {
    const Hit hit = tracer.camera_hit(ray_);
    if (hit.found()) {
      sample.radiance = Look::radiance(tracer, ray_, hit, sampler_);
    } else {
      tracer.escape(ray_, splat(1), sample);
    }
    return false;
  }

 private:
  Ray ray_;
  Sampler sampler_;
};

}  // namespace spherelab::kernel
