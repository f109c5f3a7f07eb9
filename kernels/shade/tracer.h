#pragma once

#include "kernels/params.h"
#include "kernels/trace/contact.h"

namespace spherelab::kernel {

/// What integrators may ask of the scene. Every ray passes through here, to be counted and
/// recorded.
class Tracer {
 public:
  /// `index_kind` is the scene's.
  SPHERELAB_FN Tracer(const RenderParams& params, IndexKind index_kind, uint32 x, uint32 y,
                      Scope scope = Scope::kFigure)
      : params_(params),
        index_kind_(index_kind),
        scope_(scope),
        x_(x),
        y_(y),
        recorder_(params.recording, y * params.film.width + x),
        in_view_(loose().bands.seen_by(x, y)),
        tile_(params.tiles.tile_at(x, y)) {}

  SPHERELAB_FN const Shading& shading() const { return params_.shading; }
  SPHERELAB_FN const SceneView& scene() const { return params_.scene; }
  SPHERELAB_FN const Environment& environment() const { return params_.scene.environment; }
  SPHERELAB_FN const Camera& camera() const { return params_.camera; }
  SPHERELAB_FN const ShaderInputs& shader_inputs() const { return params_.shader; }
  /// The top left corner of the pixel.
  SPHERELAB_FN Vec2 corner() const { return {static_cast<float>(x_), static_cast<float>(y_)}; }
  SPHERELAB_FN Recorder& recorder() { return recorder_; }
  SPHERELAB_FN uint32 rays() const { return rays_; }
  SPHERELAB_FN bool is_tiny() const { return index_kind_ == IndexKind::kNone; }

  SPHERELAB_FN bool is_thicket() const { return capsules().exist() && scene().extinction.exists(); }
  SPHERELAB_FN bool is_capsule(uint32 index) const { return capsules().have(index); }
  /// For a capsule, a ball around it or a piece of it.
  SPHERELAB_FN Sphere sphere(uint32 index) const {
    return load(params_.scene.geometry.spheres + index);
  }
  SPHERELAB_FN Surface surface(uint32 index) const { return load(params_.scene.surfaces + index); }
  SPHERELAB_FN Material material(const Surface& surface) const {
    return load(params_.scene.materials + surface.material);
  }

  SPHERELAB_FN uint32 light_count() const {
    if (compiled_traits().has_one_light) return 1;
    return may_have(Feature::kLights) ? params_.scene.lights.count : 0;
  }

  SPHERELAB_FN Lamp lamp(uint32 light) const {
    constexpr Traits kKnown = compiled_traits();
    if (kKnown.has_one_light)
      return {kKnown.spheres[kKnown.light_slot], kKnown.indices[kKnown.light_slot]};
    const uint32 index = load(&params_.scene.lights.list[light].sphere);
    return {sphere(index), index};
  }

  SPHERELAB_FN Lamp choose_lamp(uint32 random) const {
    return lamp(choose_light(params_.scene.lights.list, light_count(), random));
  }

  // The loose spheres that can be hit by the pixel's camera rays, by a ray that leaves a sphere,
  // and by one on its way to a sphere's centre.
  SPHERELAB_FN LooseSet in_view() const { return in_view_; }
  SPHERELAB_FN LooseSet sightline(const Ray& ray) const {
    return seen_from(ray.from, Viewpoint::kSurface, ray.direction);
  }
  SPHERELAB_FN LooseSet sightline_to(uint32 sphere, const Ray& ray) const {
    return seen_from(sphere, Viewpoint::kCenter, -ray.direction);
  }

  SPHERELAB_FN Hit nearest_hit(const Ray& ray, uint32 bounce, LooseSet candidates = kEverySlot) {
    uint32 unused = 0;
    return nearest_hit(ray, bounce, candidates, unused);
  }

  /// Also adds the cells, nodes and spheres that it tests to `tests`.
  SPHERELAB_FN Hit nearest_hit(const Ray& ray, uint32 bounce, LooseSet candidates, uint32& tests) {
    begin_bounce(ray, bounce);
    const Hit hit = find_hit<Search::kNearest>(params_.scene.geometry, index_kind_, ray,
                                               {kFar, kNoSphere, candidates, scope_}, tests);
    note_hit(hit);
    return hit;
  }

  /// Looks up one of the pixel's camera rays in its tile. Returns false if that does not settle it.
  SPHERELAB_FN bool look_up(const Ray& ray, Hit& hit) {
    if (!has_tile()) return false;
    hit = {kFar, kNoSphere};
    uint32 unused = 0;
    const Query<Search::kNearest> query{geometry().spheres, ray, kNoSphere, hit, unused,
                                        capsules()};
    search_loose(loose(), in_view_, query);
    if (!search_tile(params_.tiles, tile_, query)) return false;
    note_camera_hit(ray, hit);
    return true;
  }

  /// Whether all the pixel's camera rays are known to miss.
  SPHERELAB_FN bool sees_nothing() const {
    return has_tile() && in_view_ == 0 && params_.tiles.is_empty(tile_);
  }

  /// Counts and records a camera ray that needed no tracing.
  SPHERELAB_FN void note_camera_hit(const Ray& ray, Hit hit) {
    begin_bounce(ray, 0);
    note_hit(hit);
  }

  /// For one of the pixel's camera rays.
  SPHERELAB_FN Hit camera_hit(const Ray& ray) {
    Hit hit{};
    return look_up(ray, hit) ? hit : nearest_hit(ray, 0);
  }

  /// `nearest_hit` in instalments, so that a warp need not wait for its longest ray. `gone` is 0
  /// before the first and after the last.
  SPHERELAB_FN void seek(const Ray& ray, uint32 bounce, Hit& hit, float& gone) {
    constexpr uint32 kMostTurns = may_have(Feature::kCrowd) ? 8 : 0;
    uint32 unused = 0;
    const Query<Search::kNearest> query{geometry().spheres, ray, kNoSphere, hit, unused,
                                        capsules()};
    if (gone == 0) {
      begin_bounce(ray, bounce);
      hit = own_hit(ray, kFar);
      search_loose(loose(), kEverySlot, query);
    }
    gone = search_index<kMostTurns>(geometry(), index_kind_, query, gone);
    if (gone == 0) note_hit(hit);
  }

  SPHERELAB_FN bool is_blocked(const Ray& ray, float limit, uint32 ignored = kNoSphere,
                               LooseSet candidates = kEverySlot) {
    ++rays_;
    recorder_.note(Quantity::kShadowDirection, ray.direction);
    uint32 unused = 0;
    const bool blocked =
        find_hit<Search::kAny>(params_.scene.geometry, index_kind_, ray,
                               {max(limit, 0.0f), ignored, candidates, scope_}, unused)
            .found();
    recorder_.note_outcome(Quantity::kBlocked, blocked ? 1 : 0);
    return blocked;
  }

  enum class Blocker : uint32 { kNone, kNear, kDistant };

  /// `is_blocked`, which also tells whether anything is as `near` as that.
  SPHERELAB_FN Blocker blocker(const Ray& ray, float near, float limit) {
    ++rays_;
    recorder_.note(Quantity::kShadowDirection, ray.direction);
    uint32 unused = 0;
    const Hit hit = find_hit<Search::kNearEnough>(
        geometry(), index_kind_, ray, {limit, kNoSphere, kEverySlot, scope_, near}, unused);
    const Blocker found = !hit.found()           ? Blocker::kNone
                          : hit.distance <= near ? Blocker::kNear
                                                 : Blocker::kDistant;
    recorder_.note_outcome(Quantity::kBlocked, static_cast<uint32>(found));
    return found;
  }

  SPHERELAB_FN Contact contact(const Ray& ray, Hit hit) const {
    const Contact found = contact_at(ray, hit, geometry().spheres, capsules());
    recorder_.note(Quantity::kNormal, found.normal);
    return found;
  }

  /// Whether the ray heads into a sphere in which there is nothing else to hit.
  SPHERELAB_FN bool is_shut_in(const Ray& ray) const {
    if (!is_tiny()) return false;
    const bool is_isolated =
        !may_have(Feature::kOverlaps) || (loose().overlapping >> ray.from & 1) == 0;
    return both(ray.heads_inwards(), is_isolated);
  }

  /// For a ray from `contact` that is shut in, in place of `nearest_hit` and `contact`.
  SPHERELAB_FN Contact far_side(const Contact& contact, const Ray& ray, uint32 bounce) {
    begin_bounce(ray, bounce);
    note_hit({ray.chord, ray.from});
    const Contact found = contact_across(contact, ray);
    recorder_.note(Quantity::kNormal, found.normal);
    return found;
  }

  /// Adds to `sample` the background that a ray of this `weight` sees when it hits nothing.
  template <bool kMayHaveEnvironment = true>
  SPHERELAB_FN void escape(const Ray& ray, Vec3 weight, Sample& sample) const {
    const Background& background = shading().background;
    if (ray.from == kNoSphere && is_transparent(background)) {
      sample.covered = false;
    } else if (kMayHaveEnvironment) {
      sample.add(weight, radiance_from(background, environment(), ray));
    } else {
      sample.add(weight, radiance_from(background, ray.direction));
    }
  }

 private:
  SPHERELAB_FN bool has_tile() const { return !is_tiny() && params_.tiles.starts != nullptr; }
  SPHERELAB_FN const Geometry& geometry() const { return params_.scene.geometry; }
  SPHERELAB_FN Capsules capsules() const { return geometry().capsules_in(scope_); }
  SPHERELAB_FN const LooseSpheres& loose() const { return params_.scene.geometry.loose; }

  SPHERELAB_FN LooseSet seen_from(uint32 sphere, Viewpoint viewpoint, Vec3 direction) const {
    if (!is_tiny()) return kEverySlot;
    return load(loose().sightlines + (first_sightline(sphere, viewpoint) + heading_of(direction)));
  }

  SPHERELAB_FN void begin_bounce(const Ray& ray, uint32 bounce) {
    ++rays_;
    recorder_.begin_bounce(bounce);
    recorder_.note(Quantity::kOrigin, ray.origin.offset);
    recorder_.note(Quantity::kDirection, ray.direction);
  }

  SPHERELAB_FN void note_hit(Hit hit) {
    recorder_.note_outcome(Quantity::kSphere, hit.sphere);
    if (hit.found()) recorder_.note(Quantity::kDistance, {hit.distance, 0, 0});
  }

  const RenderParams& params_;
  IndexKind index_kind_;
  Scope scope_;
  uint32 x_, y_;
  Recorder recorder_;
  LooseSet in_view_;
  uint32 tile_;
  uint32 rays_ = 0;
};

}  // namespace spherelab::kernel
