#pragma once

#include "kernels/shade/tracer.h"

namespace spherelab::kernel {

/// The hit sphere's colour if one cosine-weighted ray from it is free, else black.
struct AmbientOcclusion {
  SPHERELAB_FN static Vec3 radiance(Tracer& tracer, const Ray& ray, const Hit& hit,
                                    const Sampler& sampler) {
    const Contact contact = tracer.contact(ray, hit);
    const Vec3 direction = perturb(contact.normal, 1, sampler.get_2d(Draw::kScatter, 0));
    // Queueing a warp's rays to fill its idle lanes would gain under 5%.
    if (tracer.is_blocked(contact.ray_towards(direction), tracer.shading().ao_distance))
      return splat(0);
    return tracer.surface(hit.sphere).color;
  }
};

}  // namespace spherelab::kernel
