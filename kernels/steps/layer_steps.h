#pragma once

#include "kernels/shade/interface.h"
#include "kernels/shade/scatter.h"
#include "kernels/steps/trace_layers.h"
#include "kernels/trace/geometry.h"

// The body of TraceLayers. Only the code that runs steps includes it.

namespace spherelab::kernel {

/// Whether what it reflects or lets through is sharp enough to guide a denoiser.
SPHERELAB_FN bool shows_an_image(const Material& material) {
  constexpr float kMostFuzz = 0.1f;
  constexpr float kMostRoughness = 0.2f;
  if (is_rough(material)) return material.roughness <= kMostRoughness;
  return is_glass(material) || (is_metal(material) && material.fuzz <= kMostFuzz);
}

/// The way that most light takes. A choice by chance would put noise into the guides.
SPHERELAB_FN Ray main_way_on(Vec3 arriving, const Contact& contact, const Material& material) {
  if (is_glass(material)) {
    const Refraction refraction(saturate(-dot(arriving, contact.normal)), contact, material.ior);
    if (!refraction.is_total_reflection())
      return contact.ray_towards(normalize(refraction.direction(arriving, contact.normal)), true);
  }
  return contact.ray_towards(normalize(reflect(arriving, contact.normal)));
}

SPHERELAB_FN Vec3 at_most_white(Vec3 color) {
  return {saturate(color.x), saturate(color.y), saturate(color.z)};
}

SPHERELAB_FN LayerPixel layers_along(const TraceLayers& step, Ray ray) {
  constexpr uint32 kInfinityBits = 0x7f800000;
  const Geometry& geometry = step.scene.geometry;
  LayerPixel seen{splat(0), float_from_bits(kInfinityBits), splat(0), kNoSphere};
  Vec3 tint = splat(1);
  float gone = step.camera.near;
  for (uint32 bounce = 0;;) {
    uint32 tests = 0;
    const Hit hit = find_hit<Search::kNearest>(geometry, geometry.index_kind, ray,
                                               {kFar, kNoSphere, kEverySlot}, tests);
    if (!hit.found()) {
      if (bounce == 0) ray.from = kNoSphere;
      if (step.is_guide && (bounce > 0 || !is_transparent(step.background)))
        seen.albedo =
            tint * at_most_white(radiance_from(step.background, step.scene.environment, ray));
      return seen;
    }
    const Surface surface = load(step.scene.surfaces + hit.sphere);
    Material material = load(step.scene.materials + surface.material);
    const Contact contact = contact_at(ray, hit, geometry.spheres, geometry.capsules);
    gone += hit.distance;
    if (step.knows_media && is_glass(material) &&
        !parts_media(step.scene, contact, surface.color, material)) {
      ray = passed_through(contact, ray.direction);
      continue;
    }
    if (bounce == 0) {
      seen.depth = gone * dot(ray.direction, normalize(step.camera.forward));
      seen.index = hit.sphere;
    }
    seen.normal = contact.normal;
    if (bounce == step.most_bounces || !shows_an_image(material) || emits(material)) {
      seen.albedo =
          step.is_guide ? tint * at_most_white(surface.color + material.emission) : surface.color;
      return seen;
    }
    tint *= surface.color;
    ray = main_way_on(ray.direction, contact, material);
    ++bounce;
  }
}

SPHERELAB_FN void TraceLayers::operator()(Share share) const {
  for (const uint32 i : share) {
    const uint32 x = (first_pixel + i) % width;
    const uint32 y = (first_pixel + i) / width;
    LayerPixel sum{};
    if (first_sample > 0) sum = pixels[i];
    SPHERELAB_NO_UNROLL
    for (uint32 sample = first_sample; sample < end_sample; ++sample) {
      const Sampler sampler(Sampler::pixel_key(x, y, seed), sample);
      const Vec2 within = is_jittered ? sampler.get_pixel_2d() : Vec2{0.5f, 0.5f};
      const Vec2 position{static_cast<float>(x) + within.x, static_cast<float>(y) + within.y};
      const LayerPixel seen = layers_along(*this, camera_ray(camera, position, sampler));
      sum = {sum.normal + seen.normal, seen.depth, sum.albedo + seen.albedo, seen.index};
    }
    pixels[i] = sum;
  }
}

}  // namespace spherelab::kernel
