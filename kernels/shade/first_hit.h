#pragma once

#include "kernels/shade/tracer.h"

namespace spherelab::kernel {

/// An integrator that follows no ray past the sphere which the camera sees. A `Look` has
/// `static Vec3 radiance(Tracer&, const Ray&, const Hit&, const Random&)`.
template <class Look>
class FirstHit {
 public:
  SPHERELAB_FN void start(const Ray& ray, const Random& random) {
    ray_ = ray;
    random_ = random;
  }

  SPHERELAB_FN bool advance(Tracer& tracer, Sample& sample) const {
    const Hit hit = tracer.camera_hit(ray_);
    if (hit.found()) {
      sample.radiance = Look::radiance(tracer, ray_, hit, random_);
    } else {
      tracer.escape(ray_, splat(1), sample);
    }
    return false;
  }

 private:
  Ray ray_;
  Random random_;
};

}  // namespace spherelab::kernel
