#pragma once

#include "kernels/params.h"
#include "kernels/trace/contact.h"

namespace spherelab::kernel {

/// What integrators may ask of the scene. Every ray passes through here and is counted.
class Tracer {
 public:
  SPHERELAB_FN explicit Tracer(const RenderParams& params) : params_(params) {}

  SPHERELAB_FN const Shading& shading() const { return params_.shading; }
  SPHERELAB_FN const Lights& lights() const { return params_.scene.lights; }
  SPHERELAB_FN uint32 rays() const { return rays_; }

  SPHERELAB_FN Sphere sphere(uint32 index) const {
    return load(params_.scene.geometry.spheres + index);
  }
  SPHERELAB_FN Surface surface(uint32 index) const { return load(params_.scene.surfaces + index); }
  SPHERELAB_FN Material material(const Surface& surface) const {
    return load(params_.scene.materials + surface.material);
  }

  SPHERELAB_FN Hit nearest_hit(const Ray& ray) {
    ++rays_;
    return kernel::nearest_hit(params_.scene.geometry, ray);
  }

  SPHERELAB_FN bool is_blocked(const Ray& ray, float limit, uint32 ignored = kNoSphere) {
    ++rays_;
    return kernel::is_blocked(params_.scene.geometry, ray, limit, ignored);
  }

  SPHERELAB_FN Contact contact(const Ray& ray, Hit hit) const {
    return contact_at(ray, hit, sphere(hit.sphere));
  }

  /// Adds to `sample` the background that a ray of this `weight` sees when it hits nothing.
  SPHERELAB_FN void escape(const Ray& ray, Vec3 weight, Sample& sample) const {
    const Background& background = shading().background;
    if (ray.from == kNoSphere && background.kind == BackgroundKind::kTransparent) {
      sample.covered = false;
    } else {
      sample.radiance += weight * radiance_from(background, ray.direction);
    }
  }

 private:
  const RenderParams& params_;
  uint32 rays_ = 0;
};

}  // namespace spherelab::kernel
