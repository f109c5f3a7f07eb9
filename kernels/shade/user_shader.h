#pragma once

#include "kernels/shade/tracer.h"

// A user's `shade` in place of the integrator. SPHERELAB_SHADED says that it is in this translation
// unit, and SPHERELAB_LINKED that the linker will say whether there is one.

#if defined(SPHERELAB_SHADED) || defined(SPHERELAB_LINKED)

#include "kernels/shader.h"

__device__ bool spherelab_has_shader();

namespace spherelab::kernel {

struct UserShader {
  /// What SurfacePoint::scene points to.
  struct Scene {
    Tracer& tracer;
    const Contact& contact;
  };

  SPHERELAB_FN static Vec3 radiance(Tracer& tracer, const Ray& ray, const Hit& hit,
                                    const Sampler& sampler) {
    const Contact contact = tracer.contact(ray, hit);
    Scene scene{tracer, contact};
    return ::shade(
        {contact.point.anchor + contact.point.offset, contact.normal, -ray.direction, hit.distance,
         tracer.surface(hit.sphere).color, tracer.sphere(hit.sphere).center, contact.radius,
         hit.sphere, normalize(tracer.camera().right), -normalize(tracer.camera().down),
         on_unit_sphere(sampler.get_2d(Draw::kScatter, 0)), tracer.shading().ao_distance, &scene});
  }
};

__device__ bool is_blocked(const SurfacePoint& point, Vec3 direction, float distance) {
  const auto& [tracer, contact] = *static_cast<const UserShader::Scene*>(point.scene);
  const bool goes_in = dot(direction, contact.normal) <= 0;
  return goes_in || tracer.is_blocked(contact.ray_towards(direction), min(distance, kFar));
}

}  // namespace spherelab::kernel

#endif
