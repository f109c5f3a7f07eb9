#pragma once

#include "kernels/film/pixel_sum.h"
#include "kernels/steps/share.h"

namespace spherelab::kernel {

/// Blends the square roots of two pictures, much as a screen shows them. In linear light a white
/// page would drain a veil of its colour. Where the two are equal, the blend has their very bits.
struct Blend {
  const Rgba* under;
  const Rgba* over;
  float share_over;
  Rgba* blend;

  SPHERELAB_FN float mix(float a, float b) const { return fma(b - a, share_over, a); }

  SPHERELAB_FN void operator()(Share share) const {
    for (const uint32 i : share) {
      const Rgba a = under[i];
      const Rgba b = over[i];
      const float alpha = mix(a.alpha, b.alpha);
      // Colours are premultiplied, and so must their roots be.
      const auto light = [&](float x, float y) {
        if (x == y && a.alpha == b.alpha) return x;
        return square(mix(sqrt(abs(x * a.alpha)), sqrt(abs(y * b.alpha)))) / max(alpha, 0x1p-64f);
      };
      blend[i] = {light(a.red, b.red), light(a.green, b.green), light(a.blue, b.blue), alpha};
    }
  }
};

}  // namespace spherelab::kernel
