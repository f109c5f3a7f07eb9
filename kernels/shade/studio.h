#pragma once

#include "kernels/shade/tracer.h"

namespace spherelab::kernel {

/// The look for figures: satin spheres under a soft key light and a bright ceiling, both of which
/// follow the camera. The background lights nothing, and every material looks alike.
class Studio {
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
    const Surface surface = tracer.surface(hit.sphere);
    const float facing = abs(dot(contact.normal, ray_.direction));

    // What neighbours would pass on. Tinted twice, it keeps hollows coloured instead of black.
    sample.radiance = surface.color * fma(surface.color, kBounce, splat(kFill)) * facing;
    if (may_have(Feature::kLights)) sample.radiance += tracer.material(surface).emission;

    // As a loop, the search for a blocker is compiled once.
    SPHERELAB_NO_UNROLL
    for (uint32 i = 0; i < 2; ++i) {
      const Beam beam = i == 0 ? from_room(tracer, contact.normal, surface.color * sqrt(facing))
                               : from_key(tracer.camera(), contact.normal, surface.color);
      if (dot(beam.direction, contact.normal) > 0 &&
          !tracer.is_blocked(contact.ray_towards(beam.direction), beam.reach)) {
        sample.radiance += beam.radiance;
      }
    }
    return false;
  }

 private:
  static constexpr float kKey = 0.62f, kHighlight = 0.35f, kKeySoftness = 0.35f;
  static constexpr float kRoom = 0.52f, kCeiling = 0.2f;
  static constexpr float kFill = 0.03f, kBounce = 0.09f;

  /// Light that reaches the eye if nothing is within `reach` along `direction`.
  struct Beam {
    Vec3 direction;
    float reach;
    Vec3 radiance;
  };

  SPHERELAB_FN Beam from_room(const Tracer& tracer, Vec3 normal, Vec3 color) const {
    const Vec3 direction = perturb(normal, 1, random_.evenly_in_square(Draw::kScatter));
    const float height = -dot(direction, normalize(tracer.camera().down));
    return {direction, tracer.shading().ao_distance, color * fma(height, kCeiling, kRoom)};
  }

  SPHERELAB_FN Beam from_key(const Camera& camera, Vec3 normal, Vec3 color) const {
    // Over the viewer's left shoulder.
    const Vec3 key = normalize(camera.right) * -0.52f + normalize(camera.down) * -0.6f +
                     normalize(camera.forward) * -0.608f;
    const Vec3 direction = perturb(key, kKeySoftness, random_.evenly_in_square(Draw::kLightPoint));
    float gloss = max(dot(normal, normalize(key - ray_.direction)), 0.0f);
    for (uint32 i = 0; i < 6; ++i) gloss = square(gloss);
    return {direction, kFar, fma(color, kKey * dot(normal, direction), splat(kHighlight * gloss))};
  }

  Ray ray_;
  Random random_;
};

}  // namespace spherelab::kernel
