#pragma once

#include "kernels/post/overlay.h"
#include "kernels/shade/tracer.h"

namespace spherelab::kernel {

/// Shows a fact about what the camera ray hits, as a colour, in place of the light.
class AovShader {
 public:
  SPHERELAB_FN void start(const Ray& ray, const Sampler& /*sampler*/) { ray_ = ray; }

  SPHERELAB_FN bool advance(Tracer& tracer, Sample& sample) const {
    const Shading& shading = tracer.shading();
    uint32 tests = 0;
    Hit hit;
    if (!tracer.look_up(ray_, hit)) hit = tracer.nearest_hit(ray_, 0, kEverySlot, tests);
    if (shading.aov == Aov::kCost) {
      sample.radiance =
          heat_ramp(saturate(log2(max(static_cast<float>(tests), 1)) / kCostDoublings));
    } else if (!hit.found()) {
      sample.covered = !is_transparent(shading.background);
    } else if (shading.aov == Aov::kNormal) {
      sample.radiance = fma(tracer.contact(ray_, hit).normal, 0.5f, splat(0.5f));
    } else if (shading.aov == Aov::kDepth) {
      sample.radiance =
          splat(1.0f / (1.0f + square(square(hit.distance / shading.target_distance))));
    } else {
      const uint32 bits = scramble(hit.sphere + 1);
      sample.radiance = fma({fraction_of(bits), fraction_of(bits << 10), fraction_of(bits << 20)},
                            0.8f, splat(0.2f));
    }
    return false;
  }

 private:
  Ray ray_;
};

}  // namespace spherelab::kernel
