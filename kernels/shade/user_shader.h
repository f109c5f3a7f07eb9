#pragma once

#include "kernels/shade/tracer.h"

// A user's `shade` in place of the integrator. SPHERELAB_SHADED says that it is in this translation
// unit, and SPHERELAB_LINKED that the linker will say whether there is one.

#if defined(SPHERELAB_SHADED) || defined(SPHERELAB_LINKED)

#include "kernels/shader.h"

__device__ bool spherelab_has_shader();

namespace spherelab::kernel {

class UserShader {
 public:
  /// What SurfacePoint::scene points to.
  struct Scene {
    Tracer& tracer;
    const Contact& contact;
  };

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
    Scene scene{tracer, contact};
    sample.radiance = ::shade({contact.point.anchor + contact.point.offset, contact.normal,
                               -ray_.direction, hit.distance, tracer.surface(hit.sphere).color,
                               tracer.sphere(hit.sphere).center, contact.radius, hit.sphere,
                               normalize(tracer.camera().right), -normalize(tracer.camera().down),
                               on_unit_sphere(random_.in_square(Draw::kScatter, 0)),
                               tracer.shading().ao_distance, &scene});
    return false;
  }

 private:
  Ray ray_;
  Random random_;
};

__device__ bool is_blocked(const SurfacePoint& point, Vec3 direction, float distance) {
  const auto& [tracer, contact] = *static_cast<const UserShader::Scene*>(point.scene);
  const bool goes_in = dot(direction, contact.normal) <= 0;
  return goes_in || tracer.is_blocked(contact.ray_towards(direction), min(distance, kFar));
}

}  // namespace spherelab::kernel

#endif
