#pragma once

#include "kernels/shade/tracer.h"

namespace spherelab::kernel {

/// A way to a light, which may yet be blocked.
struct LightSample {
  Vec3 direction;
  float distance;
  uint32 sphere;  ///< kNoSphere for the environment.
  Vec3 radiance;
  float pdf;  ///< Over solid angle, the choice of the light included. 0 if there is no sample.
};

/// Aims rays at lamps and at the environment, and says how likely it is to aim any other ray so.
/// Unless `kIsComplete`, it knows no environment and no rough glass.
template <bool kIsComplete>
class LightSampler {
 public:
  SPHERELAB_FN explicit LightSampler(const Tracer& tracer) : tracer_(tracer) {}

  SPHERELAB_FN bool has_lights() const { return has_lamps() || has_environment(); }

  SPHERELAB_FN LightSample sample(const Receiver& receiver, float choice, Vec2 u) const {
    bool is_for_environment = has_environment();
    if (has_environment() && has_lamps()) {
      // Each half of the square is as even as the whole, which a choice by another draw is not.
      is_for_environment = u.y >= 0.5f;
      u.y = fma(u.y, 2.0f, is_for_environment ? -1.0f : 0.0f);
    }
    if (is_for_environment) {
      Vec3 direction{};
      const Skylight sky = tracer_.environment().sample(u, direction);
      return {direction, kFar, kNoSphere, sky.radiance, sky.pdf * (1.0f - lamps_share())};
    }
    if (!has_lamps()) return {};
    LightChoice chosen{0, 1};
    if (tracer_.light_count() > 1) {
      chosen = LightDescent(lights().tree, receiver).choose(choice);
    }
    const auto [lamp, index] = tracer_.lamp(chosen.light);
    const Aim aim = aim_at(lamp, chosen.light, receiver, u);
    return {aim.direction, distance_to_light(lamp, {receiver.point, aim.direction, kNoSphere, 0}),
            index, tracer_.material(tracer_.surface(index)).emission,
            index == receiver.sphere ? 0.0f : aim.pdf * chosen.chance * lamps_share()};
  }

  /// The pdf of a ray that left a surface where lights are sampled, and has hit a lamp.
  SPHERELAB_FN float pdf_of(const Ray& ray, Hit hit) const {
    const Receiver receiver = origin_of(ray);
    const uint32 light = find_light(lights().list, tracer_.light_count(), hit.sphere);
    float chance = lamps_share();
    if (tracer_.light_count() > 1)
      chance *= LightDescent(lights().tree, receiver).chance_of(load(&lights().list[light].rank));
    const Sphere lamp = tracer_.sphere(hit.sphere);
    if (const Cap cap = cap_seen_by(receiver, light); cap.height > 0) {
      const Vec3 to_point = ray.direction * hit.distance;
      const Vec3 outward =
          (to_point - vector_to(lamp.center, ray.origin)) * (1.0f / abs(lamp.radius));
      const bool is_on_cap = length_squared(outward - cap.axis) <= 2 * cap.height;
      return is_on_cap ? chance * pdf_on(cap, lamp, outward, ray.direction, hit.distance) : 0.0f;
    }
    const LightCone cone(lamp, ray.origin);
    return cone.can_be_sampled() ? chance * cone.pdf() : 0.0f;
  }

  /// Likewise of one that has hit nothing.
  SPHERELAB_FN float pdf_of(const Skylight& sky) const { return sky.pdf * (1.0f - lamps_share()); }

 private:
  struct Aim {
    Vec3 direction;
    float pdf;
  };

  SPHERELAB_FN const Lights& lights() const { return tracer_.scene().lights; }
  SPHERELAB_FN bool has_lamps() const { return tracer_.light_count() > 0; }
  SPHERELAB_FN bool has_environment() const {
    return kIsComplete && tracer_.environment().is_sampled();
  }
  SPHERELAB_FN float lamps_share() const {
    return !has_environment() ? 1.0f : has_lamps() ? 0.5f : 0.0f;
  }

  /// Worked out again, because few rays hit a lamp and all would have to carry it.
  SPHERELAB_FN Receiver origin_of(const Ray& ray) const {
    const Vec3 inward = normalize(vector_to(tracer_.sphere(ray.from).center, ray.origin));
    const bool is_two_sided = kIsComplete && may_have(Feature::kRoughness) &&
                              is_glass(tracer_.material(tracer_.surface(ray.from)));
    return {ray.origin, ray.heads_inwards() ? inward : -inward, ray.from, is_two_sided};
  }

  /// The lamp's cap, if the receiver is on that side of the wall.
  SPHERELAB_FN Cap cap_seen_by(const Receiver& receiver, uint32 light) const {
    if (!may_have(Feature::kSunkLamps)) return {};
    const uint32 wall = load(&lights().list[light].wall);
    if (wall == kNoSphere) return {};
    const Cap cap = load(&lights().list[light].cap);
    const Vec3 to_center = vector_to(cap.wall.center, receiver.point);
    const bool is_inside = receiver.sphere == wall
                               ? dot(to_center, receiver.normal) > 0
                               : length_squared(to_center) < square(cap.wall.radius);
    return is_inside == (cap.wall.radius < 0) ? cap : Cap{};
  }

  SPHERELAB_FN static float pdf_on(const Cap& cap, const Sphere& lamp, Vec3 outward, Vec3 direction,
                                   float distance) {
    const float facing = -dot(outward, direction);
    return facing > 0 ? square(distance / lamp.radius) / (2.0f * kPi * cap.height * facing) : 0.0f;
  }

  /// Evenly over the lamp's cap, or else over the cone that the whole lamp fills.
  SPHERELAB_FN Aim aim_at(const Sphere& lamp, uint32 light, const Receiver& receiver,
                          Vec2 u) const {
    if (const Cap cap = cap_seen_by(receiver, light); cap.height > 0) {
      const Vec3 outward = from_frame_of(cap.axis, on_spherical_cap(u, cap.height));
      const Vec3 to_point = fma(outward, abs(lamp.radius), vector_to(lamp.center, receiver.point));
      const float distance = sqrt(length_squared(to_point));
      const Vec3 direction = to_point * (1.0f / distance);
      return {direction, pdf_on(cap, lamp, outward, direction, distance)};
    }
    const LightCone cone(lamp, receiver.point);
    return cone.can_be_sampled() ? Aim{cone.sample(u), cone.pdf()} : Aim{};
  }

  const Tracer& tracer_;
};

}  // namespace spherelab::kernel
