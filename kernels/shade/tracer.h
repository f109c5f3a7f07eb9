#pragma once

#include "kernels/params.h"
#include "kernels/trace/contact.h"

namespace spherelab::kernel {

/// What integrators may ask of the scene. Every ray passes through here, to be counted and
/// recorded.
class Tracer {
 public:
  SPHERELAB_FN Tracer(const RenderParams& params, uint32 x, uint32 y)
      : params_(params), recorder_(params.recording, y * params.film.width + x) {}

  SPHERELAB_FN const Shading& shading() const { return params_.shading; }
  SPHERELAB_FN const Lights& lights() const { return params_.scene.lights; }
  SPHERELAB_FN Recorder& recorder() { return recorder_; }
  SPHERELAB_FN uint32 rays() const { return rays_; }

  SPHERELAB_FN Sphere sphere(uint32 index) const {
    return load(params_.scene.geometry.spheres + index);
  }
  SPHERELAB_FN Surface surface(uint32 index) const { return load(params_.scene.surfaces + index); }
  SPHERELAB_FN Material material(const Surface& surface) const {
    return load(params_.scene.materials + surface.material);
  }

  SPHERELAB_FN Hit nearest_hit(const Ray& ray, uint32 bounce) {
    uint32 unused = 0;
    return nearest_hit(ray, bounce, unused);
  }

  /// Also adds the nodes and spheres that it tests to `tests`.
  SPHERELAB_FN Hit nearest_hit(const Ray& ray, uint32 bounce, uint32& tests) {
    ++rays_;
    recorder_.begin_bounce(bounce);
    recorder_.note(Quantity::kOrigin, ray.origin.offset);
    recorder_.note(Quantity::kDirection, ray.direction);
    const Hit hit = find_hit<Search::kNearest>(params_.scene.geometry, ray, kFar, kNoSphere, tests);
    recorder_.note_outcome(Quantity::kSphere, hit.sphere);
    if (hit.found()) recorder_.note(Quantity::kDistance, {hit.distance, 0, 0});
    return hit;
  }

  SPHERELAB_FN bool is_blocked(const Ray& ray, float limit, uint32 ignored = kNoSphere) {
    ++rays_;
    recorder_.note(Quantity::kShadowDirection, ray.direction);
    uint32 unused = 0;
    const bool blocked =
        find_hit<Search::kAny>(params_.scene.geometry, ray, limit, ignored, unused).found();
    recorder_.note_outcome(Quantity::kBlocked, blocked ? 1 : 0);
    return blocked;
  }

  SPHERELAB_FN Contact contact(const Ray& ray, Hit hit) const {
    const Contact found = contact_at(ray, hit, sphere(hit.sphere));
    recorder_.note(Quantity::kNormal, found.normal);
    return found;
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
  Recorder recorder_;
  uint32 rays_ = 0;
};

}  // namespace spherelab::kernel
