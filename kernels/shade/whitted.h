#pragma once

#include "kernels/shade/scatter.h"
#include "kernels/shade/tracer.h"

namespace spherelab::kernel {

/// Recursive ray tracing with the recursion unrolled: mirrors reflect, glass does both, and
/// diffuse surfaces take hard light from the centre of every emitter, with no falloff.
class Whitted {
 public:
  SPHERELAB_FN void start(const Ray& ray, const Random& /*random*/) {
    branch_ = {ray, splat(1), 0};
  }

  /// Takes the whole sample in one step: neighbouring lanes have nearly the same tree of rays.
  SPHERELAB_FN bool advance(Tracer& tracer, Sample& sample) {
    Branch postponed[kMaxPostponed];
    int32 waiting = 0;
    while (true) {
      if (!follow(tracer, sample, postponed, waiting) || is_faint(branch_.weight)) {
        if (waiting == 0) return false;
        branch_ = postponed[--waiting];
      }
    }
  }

 private:
  /// One ray of the tree of reflections and refractions.
  struct alignas(16) Branch {
    Ray ray;
    Vec3 weight;
    uint32 bounce;
  };

  /// The tree doubles at every glass surface, so branches fainter than 2^-12 are dropped. A fork
  /// postpones its heavier branch and at least halves the weight of the one that it follows, so
  /// no more than 12 ever wait.
  static constexpr int32 kMaxPostponed = 12;

  SPHERELAB_FN static bool is_faint(Vec3 weight) {
    return native_max(native_max(weight.x, weight.y), weight.z) < 1.0f / (1 << kMaxPostponed);
  }

  /// Traces `branch_` to its next surface, and returns whether it goes on from there.
  SPHERELAB_FN bool follow(Tracer& tracer, Sample& sample, Branch* postponed, int32& waiting) {
    const Hit hit = tracer.nearest_hit(branch_.ray, branch_.bounce);
    if (!hit.found()) {
      tracer.escape(branch_.ray, branch_.weight, sample);
      return false;
    }
    const Surface surface = tracer.surface(hit.sphere);
    const Material material = tracer.material(surface);
    const Contact contact = tracer.contact(branch_.ray, hit);
    sample.radiance += branch_.weight * material.emission;
    const Vec3 weight = branch_.weight * surface.color;
    if (material.kind == MaterialKind::kDiffuse || branch_.bounce == tracer.shading().max_bounces) {
      sample.radiance += weight * direct_light(tracer, contact);
      return false;
    }

    const Fork fork = fork_at(branch_.ray.direction, contact, material);
    ++branch_.bounce;
    if (!is_faint(weight * fork.heavy.share) && waiting < kMaxPostponed) {
      postponed[waiting++] = {contact.ray_towards(fork.heavy.direction, fork.heavy.crosses),
                              weight * fork.heavy.share, branch_.bounce};
    }
    branch_.ray = contact.ray_towards(fork.light.direction, fork.light.crosses);
    branch_.weight = weight * fork.light.share;
    tracer.recorder().note(Quantity::kWeight, branch_.weight);
    return true;
  }

  struct Way {
    Vec3 direction;
    float share;
    bool crosses;
  };

  /// Where there is only one way, `heavy` has no share.
  struct Fork {
    Way light, heavy;
  };

  SPHERELAB_FN static Fork fork_at(Vec3 arriving, const Contact& contact,
                                   const Material& material) {
    const float slant = 1.0f - saturate(-dot(arriving, contact.normal));
    Way reflected{renormalize(reflect(arriving, contact.normal)),
                  0.1f + 0.9f * square(slant) * slant, false};
    if (material.kind != MaterialKind::kGlass) return {reflected, {}};

    const Refraction refraction(arriving, contact, material.ior);
    const float share = (1.0f - reflected.share) * material.transparency;
    if (refraction.is_total_reflection()) {
      reflected.share += share;
      return {reflected, {}};
    }
    const Way refracted{renormalize(refraction.direction(arriving, contact.normal)), share, true};
    return share > reflected.share ? Fork{reflected, refracted} : Fork{refracted, reflected};
  }

  SPHERELAB_FN static Vec3 direct_light(Tracer& tracer, const Contact& contact) {
    Vec3 sum = splat(0);
    for (uint32 i = 0; i < tracer.lights().count; ++i) {
      const uint32 index = tracer.lights().list[i].sphere;
      const Sphere light = tracer.sphere(index);
      const Vec3 to_light = vector_to(light.center, contact.point);
      if (dot(to_light, contact.normal) <= 0) continue;
      const float distance = sqrt(length_squared(to_light));
      const Ray ray = contact.ray_towards(to_light * (1.0f / distance));
      if (tracer.is_blocked(ray, distance - abs(light.radius), index)) continue;
      sum += tracer.material(tracer.surface(index)).emission * dot(ray.direction, contact.normal);
    }
    return sum;
  }

  Branch branch_;
};

}  // namespace spherelab::kernel
