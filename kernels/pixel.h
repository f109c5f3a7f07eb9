#pragma once

#include "kernels/shade/ambient_occlusion.h"
#include "kernels/shade/aov.h"
#include "kernels/shade/path.h"
#include "kernels/shade/whitted.h"

// The pixel function that every backend runs.

namespace spherelab::kernel {

/// The samples first, first + stride, ... below `end`, of the pixel (x, y).
struct PixelWork {
  uint32 x, y;
  uint32 first, end, stride;
};

/// An integrator is begun on a camera ray by `start`. Each `advance` takes one step and returns
/// whether the sample needs more. A lane whose sample ends begins its next in the same loop,
/// instead of waiting for the longest path of its warp.
template <class Integrator>
SPHERELAB_FN PixelSum sum_samples(const RenderParams& params, const PixelWork& work,
                                  Tracer& tracer) {
  Integrator integrator{};
  const uint32 pixel_key = Random::pixel_key(work.x, work.y, params.shading.seed);
  PixelSum sum{};
  Sample sample{};
  bool under_way = false;
  for (uint32 index = work.first; index < work.end;) {
    if (!under_way) {
      const Random random(pixel_key, index);
      const Vec2 within =
          params.shading.jitter != 0 ? pixel_jitter(pixel_key, index) : Vec2{0.5f, 0.5f};
      const Vec2 position{static_cast<float>(work.x) + within.x,
                          static_cast<float>(work.y) + within.y};
      integrator.start(camera_ray(params.camera, position, random), random);
      sample = {splat(0), true};
      tracer.recorder().begin_sample(index);
    }
    under_way = integrator.advance(tracer, sample);
    if (!under_way) {
      tracer.recorder().end_sample(sample.radiance);
      sum.add(sample);
      index += work.stride;
    }
  }
  return sum;
}

SPHERELAB_FN PixelSum sample_pixel(const RenderParams& params, const PixelWork& work,
                                   Tracer& tracer) {
  if (params.shading.aov != Aov::kColor) return sum_samples<AovShader>(params, work, tracer);
  if (params.shading.integrator == Integrator::kPath) {
    return sum_samples<PathTracer>(params, work, tracer);
  }
  if (params.shading.integrator == Integrator::kAmbientOcclusion) {
    return sum_samples<AmbientOcclusion>(params, work, tracer);
  }
  return sum_samples<Whitted>(params, work, tracer);
}

/// Adds the batch's `sum` to the film and brings the pixel up to date.
SPHERELAB_FN void store_pixel(const RenderParams& params, uint32 x, uint32 y, PixelSum sum) {
  const FilmView& film = params.film;
  const uint32 index = y * film.width + x;
  if (params.batch.first_sample > 0) sum.add(film.sums[index]);
  if (film.sums != nullptr) film.sums[index] = sum;
  film.pixels[index] = sum.mean(params.batch.first_sample + params.batch.sample_count);
}

}  // namespace spherelab::kernel
