#pragma once

#include "kernels/film/store.h"
#include "kernels/shade/ambient_occlusion.h"
#include "kernels/shade/aov.h"
#include "kernels/shade/backdrop.h"
#include "kernels/shade/first_hit.h"
#include "kernels/shade/looks.h"
#include "kernels/shade/path.h"
#include "kernels/shade/studio.h"
#include "kernels/shade/user_shader.h"
#include "kernels/shade/whitted.h"

// The pixel function that every backend runs.

namespace spherelab::kernel {

/// The samples first, first + stride, ... below `end`, of the pixel (x, y).
struct PixelWork {
  uint32 x, y;
  uint32 first, end, stride;
};

struct PixelResult {
  PixelSum sum;
  uint32 rays;
};

/// One sample's random numbers, and its place in the picture.
struct PixelSample {
  Sampler sampler;
  Vec2 position;
};

SPHERELAB_FN PixelSample pixel_sample(const RenderParams& params, const PixelWork& work,
                                      uint32 index, bool is_jittered) {
  const Sampler sampler(Sampler::pixel_key(work.x, work.y, params.shading.seed), index);
  const Vec2 within = is_jittered ? sampler.get_pixel_2d() : Vec2{0.5f, 0.5f};
  return {sampler, {static_cast<float>(work.x) + within.x, static_cast<float>(work.y) + within.y}};
}

template <class Integrator>
SPHERELAB_FN Sample begin_sample(const RenderParams& params, const PixelWork& work, uint32 index,
                                 bool is_jittered, Integrator& integrator, Tracer& tracer) {
  const auto [sampler, position] = pixel_sample(params, work, index, is_jittered);
  integrator.start(camera_ray(params.camera, position, sampler), sampler);
  tracer.recorder().begin_sample(index);
  return {splat(0), true};
}

template <class Integrator>
inline constexpr bool kShowsLight = true;
template <>
inline constexpr bool kShowsLight<AovShader> = false;

/// An integrator is begun on a camera ray by `start`. Each `advance` takes one step and returns
/// whether the sample needs more. A lane whose sample ends begins its next in the same loop,
/// instead of waiting for the longest path of its warp.
template <class Integrator, Scope kScope = Scope::kFigure>
SPHERELAB_FN PixelResult sum_samples(const RenderParams& params, const PixelWork& work,
                                     IndexKind kind) {
  Tracer tracer(params, kind, work.x, work.y, kScope);
  Integrator integrator{};
  PixelSum sum{};
  Sample sample{};
  bool under_way = false;
  for (uint32 index = work.first; index < work.end;) {
    if (!under_way) {
      sample = begin_sample(params, work, index, params.shading.jitter != 0, integrator, tracer);
    }
    under_way = integrator.advance(tracer, sample);
    if (!under_way) {
      if constexpr (kScope == Scope::kFigure && may_have(Feature::kLooks) &&
                    kShowsLight<Integrator>) {
        if (params.looks.exist()) {
          const auto [sampler, position] =
              pixel_sample(params, work, index, params.shading.jitter != 0);
          add_looks(tracer, params.looks, position, sampler, sample);
        }
      }
      tracer.recorder().end_sample(sample.radiance);
      sum.add(PixelSum::of(sample));
      index += work.stride;
    }
  }
  return {sum, tracer.rays()};
}

template <class Integrator>
inline constexpr bool kIsFirstHit = false;
template <class Look>
inline constexpr bool kIsFirstHit<FirstHit<Look>> = true;

template <class Integrator>
inline constexpr bool kIsCompletePath = false;
template <>
inline constexpr bool kIsCompletePath<PathTracer> = true;

/// The same, and sooner where the pixel's tile is empty. Only where hits are quick to shade is
/// that worth its code.
template <class Integrator, Scope kScope>
SPHERELAB_FN PixelResult sum_pixel(const RenderParams& params, const PixelWork& work,
                                   IndexKind kind) {
  if constexpr (kIsFirstHit<Integrator> && !kAlwaysRecords) {
    const bool has_floor = kScope == Scope::kFigure && params.looks.has_floor != 0;
    if (!has_floor && !params.scene.environment.exists() &&
        Tracer(params, kind, work.x, work.y).sees_nothing())
      return sum_samples<Backdrop, Scope::kSpheres>(params, work, kind);
  }
  return sum_samples<Integrator, kScope>(params, work, kind);
}

/// Each kind of index gets a loop and a `finish` of its own. If they were shared, the registers
/// that the hungriest spills would be spilled by all. A build without `kFeature` compiles none of
/// them.
template <class Integrator, Feature kFeature, Scope kScope = Scope::kFigure, class Finish>
SPHERELAB_FN void sample_with(const RenderParams& params, const PixelWork& work,
                              const Finish& finish) {
  [[maybe_unused]] const IndexKind kind = params.scene.geometry.index_kind;
  // A user's kernel comes here for a sketch too, which is a Whitted picture.
  if constexpr (!may_have(kFeature) &&
                !(kFeature == Feature::kWhitted && may_have(Feature::kSketch))) {
    return;
  } else if constexpr (kIsSpecialized) {
    finish(sum_pixel<Integrator, Scope::kFigure>(
        params, work, may_have(Feature::kVeils) ? kind : compiled_index_kind()));
  } else if constexpr (kFeature == Feature::kAov || kFeature == Feature::kWhitted ||
                       kFeature == Feature::kStudio || kAlwaysRecords ||
                       kIsCompletePath<Integrator> || kScope == Scope::kFigure) {
    // Here it gains little, and every loop adds to the time that compiling takes.
    finish(sum_pixel<Integrator, kScope>(params, work, kind));
  } else if (kind == IndexKind::kGrid) {
    finish(sum_pixel<Integrator, kScope>(params, work, IndexKind::kGrid));
  } else if (kind == IndexKind::kTree) {
    finish(sum_pixel<Integrator, kScope>(params, work, IndexKind::kTree));
  } else {
    finish(sum_pixel<Integrator, kScope>(params, work, IndexKind::kNone));
  }
}

template <class Finish>
SPHERELAB_FN void sample_with_integrator(const RenderParams& params, const PixelWork& work,
                                         const Finish& finish) {
  using F = Feature;
  const Integrator integrator = params.shading.integrator;
  if (is_chosen(F::kPath, integrator == Integrator::kPath)) {
    if constexpr (kIsOnGpu && !kIsSpecialized && !kAlwaysRecords) {
      if (params.scene.is_plain() && !params.is_figure())
        return sample_with<LamplitPathTracer, F::kPath, Scope::kSpheres>(params, work, finish);
    }
    sample_with<PathTracer, F::kPath>(params, work, finish);
  } else if (is_chosen(F::kAmbientOcclusion, integrator == Integrator::kAmbientOcclusion)) {
    using Occlusion = FirstHit<AmbientOcclusion>;
    if constexpr (!kIsSpecialized && !kAlwaysRecords) {
      if (!params.is_figure())
        return sample_with<Occlusion, F::kAmbientOcclusion, Scope::kSpheres>(params, work, finish);
    }
    sample_with<Occlusion, F::kAmbientOcclusion>(params, work, finish);
  } else if (is_chosen(F::kStudio, integrator == Integrator::kStudio)) {
    sample_with<FirstHit<Studio>, F::kStudio>(params, work, finish);
  } else {
    sample_with<Whitted, F::kWhitted>(params, work, finish);
  }
}

#if defined(SPHERELAB_SHADED)
constexpr bool kAlwaysShaded = true;
#else
constexpr bool kAlwaysShaded = false;
#endif

SPHERELAB_FN bool has_user_shader() {
#if defined(SPHERELAB_LINKED)
  return spherelab_has_shader();
#else
  return kAlwaysShaded;
#endif
}

/// Calls `finish` with the PixelResult.
template <class Finish>
SPHERELAB_FN void sample_pixel(const RenderParams& params, const PixelWork& work,
                               const Finish& finish) {
  if (is_chosen(Feature::kAov, params.shading.aov != Aov::kColor)) {
    return sample_with<AovShader, Feature::kAov>(params, work, finish);
  }
#if defined(SPHERELAB_SHADED) || defined(SPHERELAB_LINKED)
  if (has_user_shader()) {
    return finish(
        sum_samples<FirstHit<UserShader>>(params, work, params.scene.geometry.index_kind));
  }
#endif
  if constexpr (!kAlwaysShaded) sample_with_integrator(params, work, finish);
}

/// Whether the picture is one Whitted sample of a tiny scene. That is so little work that the
/// loop and the sum would be a good part of it.
SPHERELAB_FN bool is_sketch(const RenderParams& params) {
  if (has_user_shader()) return false;
  return is_chosen(Feature::kSketch, params.shading.jitter == 0 &&
                                         params.shading.aov == Aov::kColor &&
                                         !params.looks.exist() &&
                                         params.scene.geometry.index_kind == IndexKind::kNone);
}

/// What `sample_pixel` gives for such a picture.
SPHERELAB_FN PixelResult sketch_pixel(const RenderParams& params, const PixelWork& work) {
  Tracer tracer(params, IndexKind::kNone, work.x, work.y, Scope::kSpheres);
  Whitted whitted{};
  Sample sample = begin_sample(params, work, 0, false, whitted, tracer);
  whitted.advance(tracer, sample);
  tracer.recorder().end_sample(sample.radiance);
  return {PixelSum::of(sample), tracer.rays()};
}

}  // namespace spherelab::kernel
