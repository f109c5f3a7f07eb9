#pragma once

#include "kernels/shade/interface.h"
#include "kernels/shade/light_sampler.h"
#include "kernels/shade/microfacet.h"

namespace spherelab::kernel {

/// What a path tracer has code for. Code that a scene does not use still costs it registers.
enum class PathScope {
  kSkylit,
  kLamplit,
  kComplete,  ///< Also environments, roughness, and glass that overlaps glass.
};

/// An unbiased path tracer. Diffuse and rough surfaces also sample a light, and the two ways of
/// reaching it are weighed by multiple importance sampling.
template <PathScope kScope>
class BasicPathTracer {
  static constexpr bool kHasLamps = kScope != PathScope::kSkylit;
  static constexpr bool kIsComplete = kScope == PathScope::kComplete;
  using Lighting = LightSampler<kIsComplete>;

 public:
  SPHERELAB_FN void start(const Ray& ray, const Sampler& sampler) {
    ray_ = ray;
    sampler_ = sampler;
    throughput_ = splat(1);
    scatter_pdf_ = 0;
    bounce_ = 0;
    hit_.sphere = kNoSphere;
    gone_ = 0;
  }

  /// Where there is an index, a step shades a hit and then searches for the next. A lane that has
  /// just begun takes its first hit from its tile, and so joins the others with a scattered ray.
  SPHERELAB_FN bool advance(Tracer& tracer, Sample& sample) {
    // A second copy of the complete shading would take too long to compile.
    if ((kIsSpecialized || !kIsComplete) && tracer.is_tiny()) {
      const Hit hit = tracer.nearest_hit(ray_, bounce_);
      if (hit.found()) return shade(tracer, hit, sample);
      escape(tracer, sample);
      return false;
    }
    const bool is_new = bounce_ == 0 && gone_ == 0 && !hit_.found();
    const bool has_arrived = is_new ? tracer.look_up(ray_, hit_) : gone_ == 0;
    if (has_arrived && hit_.found() && !shade(tracer, hit_, sample)) return false;
    if (!has_arrived || hit_.found()) tracer.seek(ray_, bounce_, hit_, gone_);
    if (gone_ > 0) return true;
    if (!hit_.found()) escape(tracer, sample);
    return hit_.found();
  }

 private:
  /// Adds the light at `hit` and scatters the ray. Returns whether the path goes on.
  SPHERELAB_FN bool shade(Tracer& tracer, Hit hit, Sample& sample) {
    const Surface surface = tracer.surface(hit.sphere);
    Material material = tracer.material(surface);
    if (kHasLamps && emits(material))
      sample.add(throughput_, material.emission * emission_share(tracer, hit));

    const Contact contact = tracer.contact(ray_, hit);
    if (kIsComplete && is_glass(material) &&
        !parts_media(tracer.scene(), contact, surface.color, material)) {
      ray_ = passed_through(contact, ray_.direction);
      scatter_pdf_ = -abs(scatter_pdf_);
      return true;
    }
    if (bounce_ == tracer.shading().max_bounces) return false;

    throughput_ *= surface.color;
    const Scatter next = scatter_and_light(tracer, contact, material, sample);
    ray_ = next.ray;
    scatter_pdf_ = next.pdf;
    throughput_ *= next.gain;
    tracer.recorder().note(Quantity::kWeight, throughput_);
    return survives_roulette();
  }

  /// What the light sample at the last bounce has left of a lamp's light.
  SPHERELAB_FN float emission_share(const Tracer& tracer, Hit hit) const {
    if (scatter_pdf_ == 0 || hit.sphere == ray_.from || tracer.light_count() == 0) return 1;
    if (tracer.is_capsule(hit.sphere)) return 1;  // Only spheres are sampled.
    if (scatter_pdf_ > 0) return power_heuristic(scatter_pdf_, Lighting(tracer).pdf_of(ray_, hit));
    // The ray no longer knows that bounce's place, so there the sample took all that it could.
    return LightCone(tracer.sphere(hit.sphere), ray_.origin).can_be_sampled() ? 0 : 1;
  }

  /// Samples the next ray, and adds what one sampled light gives.
  SPHERELAB_FN Scatter scatter_and_light(Tracer& tracer, const Contact& contact,
                                         const Material& material, Sample& sample) const {
    const Vec2 u = sampler_.get_2d(Draw::kScatter, bounce_);
    if (!kHasLamps) return scatter(ray_.direction, contact, material, u);

    const Lighting lights(tracer);
    const bool has_facets = kIsComplete && is_rough(material);
    LightSample light{};
    if (lights.has_lights() && (is_diffuse(material) || has_facets)) {
      light = lights.sample(
          {contact.point, contact.normal, contact.sphere, has_facets && is_glass(material)},
          sampler_.get_1d(Draw::kLightChoice, bounce_),
          sampler_.get_2d(Draw::kLightPoint, bounce_));
    }
    const float cosine = dot(light.direction, contact.normal);
    Response response{cosine * (1.0f / kPi), cosine * (1.0f / kPi)};
    Scatter next{};
    if (has_facets) {
      Microfacets facets(ray_.direction, contact, material);
      next = facets.sample(u, sampler_.get_2d(Draw::kLobe, bounce_));
      if (light.pdf > 0) response = facets.response(light.direction);
    } else {
      next = scatter(ray_.direction, contact, material, u);
    }

    if (light.pdf > 0 && response.value > 0) {
      const Ray shadow = contact.ray_towards(light.direction, cosine < 0);
      const Passage passage = passage_to(tracer, light, shadow);
      const float rival =
          passage == Passage::kThroughGlass && light.sphere != kNoSphere ? 0.0f : response.pdf;
      // The power heuristic over the light's pdf, in a form that stays finite however small that
      // is.
      const float weight = response.value / fma(rival, rival / light.pdf, light.pdf);
      if (passage != Passage::kBlocked) sample.add(throughput_, light.radiance * weight);
    }
    return next;
  }

  enum class Passage { kBlocked, kFree, kThroughGlass };

  /// A shadow ray goes through a surface that parts nothing, as a scattered one does.
  SPHERELAB_FN Passage passage_to(Tracer& tracer, const LightSample& light, Ray ray) const {
    if (!kIsComplete || !tracer.scene().media.exist())
      return tracer.is_blocked(ray, light.distance, light.sphere) ? Passage::kBlocked
                                                                  : Passage::kFree;
    float left = light.distance;
    SPHERELAB_NO_UNROLL
    for (Passage passage = Passage::kFree;; passage = Passage::kThroughGlass) {
      const Hit hit = tracer.nearest_hit(ray, bounce_);
      left -= hit.distance;
      if (!hit.found() || hit.sphere == light.sphere || left < 0) return passage;
      const Surface surface = tracer.surface(hit.sphere);
      Material material = tracer.material(surface);
      const Contact contact = tracer.contact(ray, hit);
      if (!is_glass(material) || parts_media(tracer.scene(), contact, surface.color, material))
        return Passage::kBlocked;
      ray = passed_through(contact, ray.direction);
    }
  }

  SPHERELAB_FN void escape(const Tracer& tracer, Sample& sample) {
    if (kIsComplete && bounce_ == 0)
      ray_.from = kNoSphere;  // Whatever it passed, it is the camera's.
    if (!kIsComplete || !tracer.environment().exists() || ray_.from == kNoSphere)
      return tracer.escape<kIsComplete>(ray_, throughput_, sample);
    const Skylight sky = tracer.environment().from(ray_.direction);
    const float share =
        scatter_pdf_ != 0 ? power_heuristic(scatter_pdf_, Lighting(tracer).pdf_of(sky)) : 1;
    sample.add(throughput_, sky.radiance * share);
  }

  /// Russian roulette: dim paths end early, and those that go on make up for them.
  SPHERELAB_FN bool survives_roulette() {
    // Ending a path that is still bright costs more in noise than it saves in time.
    constexpr float kDimBelow = 1.0f / 3;
    const float chance = min(max_component(throughput_) * (1 / kDimBelow), 1.0f);
    const float draw = sampler_.get_1d(Draw::kRoulette, bounce_);
    ++bounce_;
    if (draw >= chance) return false;
    throughput_ *= 1.0f / chance;
    return true;
  }

  Ray ray_;
  Hit hit_;     ///< What `ray_` has been found to hit.
  float gone_;  ///< As in Tracer::seek.
  Sampler sampler_;
  Vec3 throughput_;
  float scatter_pdf_;  ///< With a minus sign once the ray has passed through a surface.
  uint32 bounce_;
};

using PathTracer = BasicPathTracer<PathScope::kComplete>;
using LamplitPathTracer = BasicPathTracer<PathScope::kLamplit>;
using SkylitPathTracer = BasicPathTracer<PathScope::kSkylit>;

}  // namespace spherelab::kernel
