#pragma once

#include "kernels/shade/tracer.h"

namespace spherelab::kernel {

/// The look for figures: satin spheres under a soft key light and a bright ceiling, both of which
/// follow the camera. The background lights nothing, and every material looks alike.
class Studio {
 public:
  SPHERELAB_FN static Vec3 radiance(Tracer& tracer, const Ray& ray, const Hit& hit,
                                    const Sampler& sampler) {
    const Contact contact = tracer.contact(ray, hit);
    const Surface surface = tracer.surface(hit.sphere);
    const float facing = abs(dot(contact.normal, ray.direction));

    // What neighbours would pass on. Tinted twice, it keeps hollows coloured instead of black.
    Vec3 sum = surface.color * fma(surface.color, kBounce, splat(kFill)) * facing;
    if (may_have(Feature::kLights)) sum += tracer.material(surface).emission;

    const Extinction& cloud = tracer.scene().extinction;
    float passed = 1;
    // As a loop, the search for a blocker is compiled once.
    SPHERELAB_NO_UNROLL
    for (uint32 i = 0; i < 2; ++i) {
      const Beam beam =
          i == 0 ? from_room(tracer, ray, contact.normal, surface.color * sqrt(facing), sampler)
                 : from_key(tracer.camera(), ray, contact.normal, surface.color, sampler);
      if (!(dot(beam.direction, contact.normal) > 0)) continue;
      const float near = i == 0 ? kNeighbourhood * abs(contact.radius) : kFar;
      const Ray shadow = contact.ray_towards(beam.direction);
      const auto blocker = tracer.blocker(
          shadow, near, tracer.is_thicket() ? min(beam.reach, cloud.start) : beam.reach);
      // The key lights all the specks in a large hollow alike, which would flatten it. So whatever
      // keeps the room's light from afar keeps the key's too.
      if (blocker == Tracer::Blocker::kDistant) break;
      if (blocker == Tracer::Blocker::kNear) continue;
      if (tracer.is_thicket())
        passed *= cloud.transmittance(shadow, beam.reach, sampler.get_1d(Draw::kLightChoice, 0));
      sum += beam.radiance * passed;
    }
    return sum;
  }

  /// Over the viewer's left shoulder.
  SPHERELAB_FN static Vec3 towards_key(const Camera& camera) {
    return normalize(camera.right) * -0.52f + normalize(camera.down) * -0.6f +
           normalize(camera.forward) * -0.608f;
  }

  /// A point of the soft light whose middle is towards `key`.
  SPHERELAB_FN static Vec3 sample_key(Vec3 key, Vec2 u) {
    return from_frame_of(renormalize(key), perturbed_pole(kKeySoftness, u));
  }

 private:
  static constexpr float kKey = 0.62f, kHighlight = 0.35f, kKeySoftness = 0.35f;
  static constexpr float kRoom = 0.52f, kCeiling = 0.2f;
  static constexpr float kFill = 0.03f, kBounce = 0.09f;
  static constexpr float kNeighbourhood = 6;  ///< In radii.

  /// Light that reaches the eye if nothing is within `reach` along `direction`.
  struct Beam {
    Vec3 direction;
    float reach;
    Vec3 radiance;
  };

  /// In a crevice the eye is where the opening is, so cosine-weighted rays are sheared towards it.
  SPHERELAB_FN static Beam from_room(const Tracer& tracer, const Ray& ray, Vec3 normal, Vec3 color,
                                     const Sampler& sampler) {
    constexpr float kShear = 0.4f;
    const Vec3 even = perturb(normal, 1, sampler.get_2d(Draw::kScatter, 0));
    const Vec3 to_eye = fma(normal, dot(ray.direction, normal), -ray.direction);  // In the surface.
    const Vec3 sheared = fma(to_eye, kShear * dot(even, normal), even);
    const float shrink = 1.0f / sqrt(length_squared(sheared));
    const Vec3 direction = sheared * shrink;
    const float weight = square(square(shrink));
    const float height = -dot(direction, normalize(tracer.camera().down));
    return {direction, tracer.shading().ao_distance,
            color * (weight * fma(height, kCeiling, kRoom))};
  }

  SPHERELAB_FN static Beam from_key(const Camera& camera, const Ray& ray, Vec3 normal, Vec3 color,
                                    const Sampler& sampler) {
    const Vec3 key = towards_key(camera);
    const Vec3 direction = sample_key(key, sampler.get_2d(Draw::kLightPoint, 0));
    float gloss = max(dot(normal, normalize(key - ray.direction)), 0.0f);
    for (uint32 i = 0; i < 6; ++i) gloss = square(gloss);
    return {direction, kFar, fma(color, kKey * dot(normal, direction), splat(kHighlight * gloss))};
  }
};

}  // namespace spherelab::kernel
