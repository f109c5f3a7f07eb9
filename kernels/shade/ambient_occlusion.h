#pragma once

#include "kernels/shade/tracer.h"

namespace spherelab::kernel {

/// The hit sphere's colour if one cosine-weighted ray from it is free, else black.
class AmbientOcclusion {
 public:
  SPHERELAB_FN void start(const Ray& ray, const Random& random) {
    ray_ = ray;
    random_ = random;
  }

  SPHERELAB_FN bool advance(Tracer& tracer, Sample& sample) const {
    const Hit hit = tracer.nearest_hit(ray_, 0);
    if (!hit.found()) {
      tracer.escape(ray_, splat(1), sample);
      return false;
    }
    const Contact contact = tracer.contact(ray_, hit);
    const Vec3 direction = perturb(contact.normal, 1, random_.in_square(Draw::kScatter, 0));
    if (!tracer.is_blocked(contact.ray_towards(direction), tracer.shading().ao_distance)) {
      sample.radiance = tracer.surface(hit.sphere).color;
    }
    return false;
  }

 private:
  Ray ray_;
  Random random_;
};

}  // namespace spherelab::kernel
