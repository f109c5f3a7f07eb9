#pragma once

#include "kernels/shade/branch_stack.h"
#include "kernels/shade/scatter.h"
#include "kernels/shade/tracer.h"

namespace spherelab::kernel {

/// Recursive ray tracing with the recursion unrolled: mirrors reflect, glass does both, and
/// diffuse surfaces take hard light from the centre of every emitter, with no falloff.
/// Neighbouring lanes have nearly the same tree of rays, so it pays to look up their sightlines.
class Whitted {
 public:
  SPHERELAB_FN void start(const Ray& ray, const Sampler& /*sampler*/) { camera_ray_ = ray; }

  /// Takes the whole sample in one step.
  SPHERELAB_FN bool advance(Tracer& tracer, Sample& sample) const {
    Branch room[BranchStack::kCapacity];
    BranchStack postponed(room);
    Branch branch{camera_ray_, tracer.in_view(), splat(1), 0};
    while (true) {
      if (follow(branch, tracer, sample, postponed)) continue;
      if (postponed.is_empty()) return false;
      branch = postponed.pop();
    }
  }

 private:
  /// The tree doubles at every glass surface, so branches fainter than 2^-12 are dropped. A fork
  /// postpones its heavier branch and at least halves the weight of the one that it follows, so
  /// no more than 12 ever wait.
  static constexpr float kFaintest = 1.0f / (1 << BranchStack::kCapacity);

  /// Traces `branch` until it leaves a sphere again, and returns whether it does.
  SPHERELAB_FN static bool follow(Branch& branch, Tracer& tracer, Sample& sample,
                                  BranchStack& postponed) {
    Hit hit;
    if (branch.bounce > 0 || !tracer.look_up(branch.ray, hit)) {
      hit = tracer.nearest_hit(branch.ray, branch.bounce, branch.sightline);
    }
    if (!hit.found()) {
      tracer.escape(branch.ray, branch.weight, sample);
      return false;
    }
    const Surface surface = tracer.surface(hit.sphere);
    const Material material = tracer.material(surface);
    Contact contact = tracer.contact(branch.ray, hit);
    while (true) {
      if (may_have(Feature::kLights)) sample.add(branch.weight, material.emission);
      branch.weight *= surface.color;
      if (is_diffuse(material) || branch.bounce == tracer.shading().max_bounces) {
        sample.add(branch.weight, direct_light(tracer, contact));
        return false;
      }
      if (!turn(branch, contact, material, tracer, postponed)) return false;
      tracer.recorder().note(Quantity::kWeight, branch.weight);
      if (!tracer.is_shut_in(branch.ray)) break;
      contact = tracer.far_side(contact, branch.ray, branch.bounce);
    }
    branch.sightline = tracer.sightline(branch.ray);
    return true;
  }

  /// One way on from a surface.
  struct Way {
    Vec3 direction;
    float chord;
    float share;

    SPHERELAB_FN Ray ray_from(const Contact& contact) const {
      return {contact.point, direction, contact.sphere, chord};
    }
  };

  /// Sends `branch` on from a mirror or from glass, and returns whether it is bright enough.
  SPHERELAB_FN static bool turn(Branch& branch, const Contact& contact, const Material& material,
                                const Tracer& tracer, BranchStack& postponed) {
    ++branch.bounce;
    float brightest = native_max(branch.weight);
    keep_in_register(brightest);
    const Vec3 arriving = branch.ray.direction;
    const float cosine = saturate(-dot(arriving, contact.normal));
    const float slant = 1.0f - cosine;
    Way way{fma(contact.normal, 2.0f * cosine, arriving), contact.chord(cosine, false),
            fma(0.9f * slant, square(slant), 0.1f)};

    if (is_glass(material)) {
      const Refraction refraction(cosine, contact, material.ior);
      const float share = (1.0f - way.share) * material.transparency;
      if (refraction.is_total_reflection()) {
        way.share += share;
      } else {
        const Way refracted{renormalize(refraction.direction(arriving, contact.normal)),
                            contact.chord(refraction.refracted_cosine(), true), share};
        const Way heavier = share > way.share ? refracted : way;
        way = share > way.share ? way : refracted;
        if (both(brightest * heavier.share >= kFaintest, postponed.has_room())) {
          const Ray ray = heavier.ray_from(contact);
          const LooseSet sightline = tracer.is_shut_in(ray) ? 0 : tracer.sightline(ray);
          postponed.push({ray, sightline, branch.weight * heavier.share, branch.bounce});
        }
      }
    }
    branch.ray = way.ray_from(contact);
    branch.weight *= way.share;
    return brightest * way.share >= kFaintest;
  }

  SPHERELAB_FN static Vec3 direct_light(Tracer& tracer, const Contact& contact) {
    Vec3 sum = splat(0);
    SPHERELAB_NO_UNROLL
    for (uint32 i = 0; i < tracer.light_count(); ++i) {
      const Lamp lamp = tracer.lamp(i);
      const Vec3 to_lamp = vector_to(lamp.sphere.center, contact.point);
      const float facing = dot(to_lamp, contact.normal);
      if (facing <= 0) continue;
      const float nearness = 1.0f / sqrt(length_squared(to_lamp));
      const float cosine = facing * nearness;
      const Ray ray = Way{to_lamp * nearness, contact.chord(cosine, false), 1}.ray_from(contact);
      const float gap = fma(length_squared(to_lamp), nearness, -abs(lamp.sphere.radius));
      if (tracer.is_blocked(ray, gap, lamp.index, tracer.sightline_to(lamp.index, ray))) continue;
      sum = fma(tracer.material(tracer.surface(lamp.index)).emission, cosine, sum);
    }
    return sum;
  }

  Ray camera_ray_;
};

}  // namespace spherelab::kernel
