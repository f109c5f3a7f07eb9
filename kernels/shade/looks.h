#pragma once

#include "kernels/shade/studio.h"

// Outlines, depth cueing and a floor. They change a sample once its integrator is done with it.

namespace spherelab::kernel {

constexpr float kInk = 0.02f;  ///< The share of its light that an outline leaves.
constexpr float kThickestHaze = 0.85f;

/// Programs blend a picture into a page after its transfer, where a shadow looks twice as dark.
constexpr float kShadowOpacity = 0.6f;

/// How much of its light the floor lacks where `ray` meets it. The floor is otherwise unseen, and
/// has no edge: parallel rays that start beneath it find it behind them.
SPHERELAB_FN float floor_shadow(Tracer& tracer, const Looks& looks, const Ray& ray,
                                const Sampler& sampler) {
  constexpr float kFromSky = 0.42f, kSkySpread = 0.65f, kFromKey = 0.34f;
  const Vec3 up = looks.floor_normal;
  const float descent = dot(ray.direction, up);
  const float distance = (looks.floor_height - dot(ray.origin.offset, up)) / descent;
  const bool is_seen = descent < 0 && (distance > 0 || tracer.camera().orthographic != 0);
  if (!is_seen || !(abs(distance) < 1024 * tracer.shading().target_distance)) return 0;

  const Point point{ray.origin.anchor, fma(ray.direction, distance, ray.origin.offset)};
  // Other integrators have no key light, and their sky casts all the shadow.
  const bool has_key = tracer.shading().integrator == Integrator::kStudio;
  float shadow = 0;
  SPHERELAB_NO_UNROLL
  for (uint32 i = 0; i < 2; ++i) {
    const bool is_key = i == 1 && has_key;
    const Vec2 u = sampler.get_2d(i == 0 ? Draw::kScatter : Draw::kLightPoint, 0);
    // Light from the horizon would spread a faint shadow over the whole page.
    const Vec3 direction = is_key ? Studio::sample_key(Studio::towards_key(tracer.camera()), u)
                                  : from_frame_of(up, perturbed_pole(kSkySpread, u));
    const float weight = is_key ? kFromKey * saturate(4 * dot(direction, up)) : kFromSky;
    if (weight > 0 && tracer.is_blocked({point, direction, kNoSphere, kNoChord}, kFar))
      shadow += weight;
  }
  return shadow;
}

/// Whether the scene drops away behind the hit, within an outline's width of it.
SPHERELAB_FN bool is_on_outline(Tracer& tracer, float width, Vec2 position, const Sampler& sampler,
                                const Ray& ray, Hit hit) {
  const Camera& camera = tracer.camera();
  const Contact contact = tracer.contact(ray, hit);
  const float radius = abs(contact.radius);
  const float spread = camera.orthographic != 0
                           ? 1
                           : (hit.distance + camera.near) / sqrt(length_squared(camera.forward));
  const float reach = width * spread * sqrt(length_squared(camera.right));
  // A large sphere, such as a floor, must not make a gap of its own size.
  const float gap = max(min(2 * radius, 32 * reach), 8 * reach);

  // The nearest edge of a large primitive is where its normal points.
  const Vec3 aside = fma(ray.direction, -dot(contact.normal, ray.direction), contact.normal);
  if (fma(radius, sqrt(length_squared(aside)), reach) < radius) return false;
  const Vec2 outward{dot(aside, normalize(camera.right)), dot(aside, normalize(camera.down))};
  const float slant = sqrt(fma(outward.x, outward.x, square(outward.y)));
  Vec2 step =
      slant > 0 ? Vec2{outward.x * width / slant, outward.y * width / slant} : Vec2{width, 0};
  const uint32 probes = radius > 2 * reach ? 1 : 4;
  SPHERELAB_NO_UNROLL
  for (uint32 i = 0; i < probes; ++i, step = {-step.y, step.x}) {
    const Ray probe = camera_ray(camera, {position.x + step.x, position.y + step.y}, sampler);
    if (!tracer.is_blocked(probe, hit.distance + gap)) return true;
  }
  return false;
}

/// For the sample that `sampler` takes at `position` in the picture.
SPHERELAB_FN void add_looks(Tracer& tracer, const Looks& looks, Vec2 position,
                            const Sampler& sampler, Sample& sample) {
  const Camera& camera = tracer.camera();
  const Background& background = tracer.shading().background;
  const Ray ray = camera_ray(camera, position, sampler);
  const Hit hit = tracer.camera_hit(ray);
  if (!hit.found()) {
    if (looks.has_floor == 0) return;
    const float shadow = floor_shadow(tracer, looks, ray, sampler);
    sample.radiance = sample.radiance * (1 - shadow);
    if (!sample.covered)
      sample.covered = sampler.get_1d(Draw::kRoulette, 0) < kShadowOpacity * shadow;
    return;
  }
  if (looks.outline_width > 0 &&
      is_on_outline(tracer, looks.outline_width, position, sampler, ray, hit))
    sample.radiance = sample.radiance * kInk;

  const float depth = (hit.distance + camera.near) * dot(ray.direction, normalize(camera.forward));
  const float haze = kThickestHaze * square(saturate((depth - looks.cue_start) * looks.cue_rate));
  const Vec3 behind =
      is_transparent(background) ? splat(1) : radiance_from(background, tracer.environment(), ray);
  sample.radiance = fma(behind - sample.radiance, haze, sample.radiance);
}

}  // namespace spherelab::kernel
