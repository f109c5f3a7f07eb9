#pragma once

#include "kernels/shade/scatter.h"
#include "kernels/shade/tracer.h"

namespace spherelab::kernel {

/// An unbiased path tracer. Diffuse surfaces also sample a light, and the two ways of reaching
/// it are weighed by multiple importance sampling.
template <bool kMayHaveLamps>
class BasicPathTracer {
 public:
  SPHERELAB_FN void start(const Ray& ray, const Random& random) {
    ray_ = ray;
    random_ = random;
    throughput_ = splat(1);
    scatter_pdf_ = 0;
    bounce_ = 0;
    hit_.sphere = kNoSphere;
    gone_ = 0;
  }

  /// Where there is an index, a step shades a hit and then searches for the next. A lane that has
  /// just begun takes its first hit from its tile, and so joins the others with a scattered ray.
  SPHERELAB_FN bool advance(Tracer& tracer, Sample& sample) {
    if (tracer.is_tiny()) {
      const Hit hit = tracer.nearest_hit(ray_, bounce_);
      if (hit.found()) return shade(tracer, hit, sample);
      tracer.escape(ray_, throughput_, sample);
      return false;
    }
    const bool is_new = bounce_ == 0 && gone_ == 0 && !hit_.found();
    const bool has_arrived = is_new ? tracer.look_up(ray_, hit_) : gone_ == 0;
    if (has_arrived && hit_.found() && !shade(tracer, hit_, sample)) return false;
    if (!has_arrived || hit_.found()) tracer.seek(ray_, bounce_, hit_, gone_);
    if (gone_ > 0) return true;
    if (!hit_.found()) tracer.escape(ray_, throughput_, sample);
    return hit_.found();
  }

 private:
  /// Adds the light at `hit` and scatters the ray. Returns whether the path goes on.
  SPHERELAB_FN bool shade(Tracer& tracer, Hit hit, Sample& sample) {
    const Surface surface = tracer.surface(hit.sphere);
    const Material material = tracer.material(surface);
    if (kMayHaveLamps && emits(material)) {
      sample.add(throughput_, material.emission * emission_weight(tracer, hit, material));
    }
    if (bounce_ == tracer.shading().max_bounces) return false;

    const Contact contact = tracer.contact(ray_, hit);
    throughput_ *= surface.color;
    if (kMayHaveLamps && tracer.light_count() > 0 && is_diffuse(material)) {
      sample.add(throughput_, direct_light(tracer, contact));
    }

    const Scatter next =
        scatter(ray_.direction, contact, material, random_.in_square(Draw::kScatter, bounce_));
    ray_ = next.ray;
    scatter_pdf_ = next.pdf;
    throughput_ *= next.gain;
    tracer.recorder().note(Quantity::kWeight, throughput_);
    return survives_roulette();
  }

  /// The share of a light's emission that `direct_light` has not counted at the last bounce.
  SPHERELAB_FN float emission_weight(const Tracer& tracer, Hit hit,
                                     const Material& material) const {
    if (scatter_pdf_ <= 0 || hit.sphere == ray_.from) return 1;
    const LightCone cone(tracer.sphere(hit.sphere), ray_.origin);
    return cone.can_be_sampled() ? power_heuristic(scatter_pdf_, cone.pdf(material)) : 1;
  }

  /// What a white diffuse surface reflects of one sampled light.
  SPHERELAB_FN Vec3 direct_light(Tracer& tracer, const Contact& contact) const {
    const auto [light, index] = tracer.choose_lamp(random_.bits(Draw::kLightChoice, bounce_));
    const LightCone cone(light, contact.point);
    if (index == contact.sphere || !cone.can_be_sampled()) return splat(0);

    const Ray ray = contact.ray_towards(cone.sample(random_.in_square(Draw::kLightPoint, bounce_)));
    const float diffuse_pdf = dot(ray.direction, contact.normal) * (1.0f / kPi);
    if (diffuse_pdf <= 0 || tracer.is_blocked(ray, distance_to_light(light, ray), index)) {
      return splat(0);
    }
    const Material material = tracer.material(tracer.surface(index));
    // ratio * power_heuristic, in a form that stays finite however small the light's pdf is.
    const float ratio = diffuse_pdf / cone.pdf(material);
    return material.emission * (1.0f / (ratio + 1.0f / ratio));
  }

  /// Russian roulette: dim paths end early, and those that go on make up for them.
  SPHERELAB_FN bool survives_roulette() {
    const float chance = min(max_component(throughput_), 1.0f);
    // Most paths end at the first draw. Stratified, it ends the same share in every pixel.
    const float draw =
        bounce_ == 0 ? random_.stratified() : random_.uniform(Draw::kRoulette, bounce_);
    ++bounce_;
    if (draw >= chance) return false;
    throughput_ *= 1.0f / chance;
    return true;
  }

  Ray ray_;
  Hit hit_;     ///< What `ray_` has been found to hit.
  float gone_;  ///< As in Tracer::seek.
  Random random_;
  Vec3 throughput_;
  float scatter_pdf_;
  uint32 bounce_;
};

using PathTracer = BasicPathTracer<true>;

/// For a scene that only the background lights. With no shadow rays, it is two thirds the code.
using SkylitPathTracer = BasicPathTracer<false>;

}  // namespace spherelab::kernel
