#pragma once

#include "kernels/shade/tracer.h"
#include "kernels/shader.h"

// The functions that kernels/shader.h promises. A shader may be linked to them, so they are not
// inline, and a program includes this once.

namespace spherelab::kernel {

/// One sample of a shader. SurfacePoint::scene is its tracer: through one pointer more, the
/// compiler would no longer keep that in registers.
struct ShaderSample {
  Tracer& tracer;
  Sampler sampler;

  SPHERELAB_FN static ShaderSample of(const SurfacePoint& point) {
    return {*static_cast<Tracer*>(point.scene), point.sampler};
  }

  SPHERELAB_FN SurfacePoint hit_by(const Ray& ray, Hit hit, uint32 bounce) const {
    const Contact contact = tracer.contact(ray, hit);
    const Surface surface = tracer.surface(hit.sphere);
    SurfacePoint point = nowhere(bounce);
    point.position = contact.point.anchor + contact.point.offset;
    point.normal = contact.normal;
    point.to_eye = -ray.direction;
    point.distance = hit.distance;
    point.color = surface.color;
    point.center = tracer.is_capsule(hit.sphere)
                       ? fma(contact.normal, -contact.radius, point.position)
                       : tracer.sphere(hit.sphere).center;
    point.radius = contact.radius;
    point.index = hit.sphere;
    point.is_hit = true;
    point.is_front = contact.enters_material();
    point.uv = uv_of(contact.normal * copysign(1, contact.facing_size));
    point.material = tracer.material(surface);
    point.contact = contact;
    return point;
  }

  SPHERELAB_FN SurfacePoint follow(const Ray& ray, uint32 bounce) const {
    // A search need not end for a ray that is not finite, as one with no direction has become.
    if (!is_finite(length_squared(ray.direction) + length_squared(ray.origin.anchor)))
      return nowhere(bounce);
    const Hit hit = tracer.nearest_hit(ray, bounce);
    if (hit.found()) return hit_by(ray, hit, bounce);
    SurfacePoint miss = nowhere(bounce);
    miss.to_eye = -ray.direction;
    miss.color = background(ray.direction);
    return miss;
  }

  /// A miss that brings no light.
  SPHERELAB_FN SurfacePoint nowhere(uint32 bounce) const {
    const Camera& camera = tracer.camera();
    const Vec2 corner = tracer.corner();
    const Vec2 within = tracer.shading().jitter != 0 ? sampler.get_pixel_2d() : Vec2{0.5f, 0.5f};
    SurfacePoint point{};
    point.distance = kFar;
    point.index = kNoSphere;
    point.camera_right = normalize(camera.right);
    point.camera_up = -normalize(camera.down);
    point.random_direction = on_unit_sphere(sampler.get_2d(Draw::kScatter, bounce));
    point.ao_distance = tracer.shading().ao_distance;
    point.scene = &tracer;
    point.sampler = sampler;
    point.bounce = bounce;
    point.pixel = {corner.x + within.x, corner.y + within.y};
    point.resolution = {2 * camera.middle.x, 2 * camera.middle.y};
    point.time = tracer.shader_inputs().time;
    point.light_count = tracer.light_count();
    return point;
  }

  SPHERELAB_FN Vec3 background(Vec3 direction) const {
    const Environment& environment = tracer.environment();
    return environment.exists() ? environment.from(direction).radiance
                                : radiance_from(tracer.shading().background, direction);
  }

  SPHERELAB_FN static Vec2 uv_of(Vec3 outward) {
    const float sine = sqrt(fma(outward.x, outward.x, square(outward.z)));
    return {turns_of({outward.z, outward.x}) + 0.5f, 2 * turns_of({outward.y, sine})};
  }

  /// A shader's first draws are those that the path tracer has for other things than the lens and
  /// scattering, which are evenly spread. The rest belong to bounces that no path reaches.
  struct Address {
    Draw draw;
    uint32 bounce;
  };
  SPHERELAB_FN static Address address_of(uint32 draw, uint32 bounce) {
    constexpr auto kFirst = static_cast<uint32>(Draw::kRoulette);
    constexpr uint32 kFree = static_cast<uint32>(Draw::kCount) - kFirst;
    return {static_cast<Draw>(kFirst + draw % kFree), bounce + draw / kFree * 4099};
  }
};

/// A Look for FirstHit.
template <Vec3 (*kShade)(const SurfacePoint&)>
struct ShadedBy {
  SPHERELAB_FN static Vec3 radiance(Tracer& tracer, const Ray& ray, const Hit& hit,
                                    const Sampler& sampler) {
    const ShaderSample sample{tracer, sampler};
    return kShade(sample.hit_by(ray, hit, 0));
  }
};

// NOLINTBEGIN(misc-definitions-in-headers)

SPHERELAB_LINKED_FN LightSource SurfacePoint::light(uint32 number) const {
  const Tracer& tracer = ShaderSample::of(*this).tracer;
  if (number >= tracer.light_count()) return {{}, 0, {}, kNoSphere};
  const Lamp lamp = tracer.lamp(number);
  return {lamp.sphere.center, lamp.sphere.radius,
          tracer.material(tracer.surface(lamp.index)).emission, lamp.index};
}

SPHERELAB_LINKED_FN Vec3 SurfacePoint::background(Vec3 direction) const {
  return ShaderSample::of(*this).background(normalize(direction));
}

SPHERELAB_LINKED_FN float SurfacePoint::random(uint32 draw) const {
  const ShaderSample::Address address = ShaderSample::address_of(draw, bounce);
  return sampler.get_1d(address.draw, address.bounce);
}

SPHERELAB_LINKED_FN Vec2 SurfacePoint::random2(uint32 draw) const {
  const ShaderSample::Address address = ShaderSample::address_of(draw, bounce);
  return sampler.get_2d(address.draw, address.bounce);
}

SPHERELAB_LINKED_FN const ShaderInputs& SurfacePoint::inputs() const {
  return ShaderSample::of(*this).tracer.shader_inputs();
}

SPHERELAB_LINKED_FN SurfacePoint SurfacePoint::next_towards(Vec3 direction) const {
  const ShaderSample sample = ShaderSample::of(*this);
  if (!is_hit) return sample.nowhere(bounce + 1);
  const Vec3 unit = normalize(direction);
  return sample.follow(contact.ray_towards(unit, dot(unit, contact.normal) < 0), bounce + 1);
}

SPHERELAB_LINKED_FN SurfacePoint SurfacePoint::next_from(Vec3 origin, Vec3 direction) const {
  const Ray ray{{origin, {}}, normalize(direction), kNoSphere, kNoChord};
  return ShaderSample::of(*this).follow(ray, bounce + 1);
}

SPHERELAB_LINKED_FN bool is_blocked(const SurfacePoint& point, Vec3 direction, float distance) {
  const bool goes_in = dot(direction, point.contact.normal) <= 0;
  return goes_in || ShaderSample::of(point).tracer.is_blocked(point.contact.ray_towards(direction),
                                                              min(distance, kFar));
}

// NOLINTEND(misc-definitions-in-headers)

}  // namespace spherelab::kernel
