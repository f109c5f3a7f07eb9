#pragma once

#include "kernels/film/pixel_sum.h"
#include "kernels/steps/share.h"

namespace spherelab::kernel {

/// Where the two pictures are equal, the blend has their very bits.
struct Blend {
  const Rgba* under;
  const Rgba* over;
  float share_over;
  Rgba* blend;

  SPHERELAB_FN void operator()(Share share) const {
    const auto mix = [&](float a, float b) { return fma(b - a, share_over, a); };
    for (const uint32 i : share) {
      const Rgba a = under[i];
      const Rgba b = over[i];
      blend[i] = {mix(a.red, b.red), mix(a.green, b.green), mix(a.blue, b.blue),
                  mix(a.alpha, b.alpha)};
    }
  }
};

}  // namespace spherelab::kernel
