#pragma once

#include "kernels/post/tone_map.h"
#include "kernels/steps/share.h"

// Adaptive sampling, after Dammertz et al., "A Hierarchical Automatic Stopping Condition for Monte
// Carlo Global Illumination", 2010.

namespace spherelab::kernel {

/// Estimates the error of each pixel that is still being sampled, from how far it has moved since
/// it had half its samples. A variance would overlook how evenly the samples are spread.
struct EstimateErrors {
  const Rgba* pixels;
  const uint32* finished;
  Rgba* earlier;          ///< Becomes a copy of `pixels`.
  float* squared_errors;  ///< Null the first time, when there is nothing earlier.

  SPHERELAB_FN void operator()(Share share) const {
    for (const uint32 i : share) {
      if (finished[i] != 0) continue;
      const Rgba now = pixels[i];
      if (squared_errors != nullptr) {
        const Rgba then = earlier[i];
        const Vec3 moved{shown(now.red) - shown(then.red), shown(now.green) - shown(then.green),
                         shown(now.blue) - shown(then.blue)};
        squared_errors[i] = max(square(now.alpha - then.alpha), length_squared(moved) * (1.0f / 3));
      }
      earlier[i] = now;
    }
  }

  /// The sRGB curve. Past white it goes on as a logarithm, where error is relative.
  SPHERELAB_FN static float shown(float light) {
    constexpr float kRiseInAStop = 0.3f;
    return light > 1 ? fma(log2(light), kRiseInAStop, 1.0f) : encode(light, ToneMap::kSrgb);
  }
};

/// The picture, cut into squares.
struct Patches {
  static constexpr uint32 kSide = 16;

  uint32 width, height;  ///< In pixels.

  uint32 across, down;
};

struct AverageOverPatches {
  const float* squared_errors;
  Patches patches;
  float* means;

  SPHERELAB_FN void operator()(Share share) const {
    for (const uint32 i : share) {
      const uint32 left = i % patches.across * Patches::kSide;
      const uint32 top = i / patches.across * Patches::kSide;
      const uint32 right = min(left + Patches::kSide, patches.width);
      const uint32 bottom = min(top + Patches::kSide, patches.height);
      float sum = 0;
      for (uint32 y = top; y < bottom; ++y) {
        for (uint32 x = left; x < right; ++x) sum += squared_errors[y * patches.width + x];
      }
      means[i] = sum / static_cast<float>((right - left) * (bottom - top));
    }
  }
};

struct ErrorMap {
  const float* values;
  uint32 width, height;

  /// Under a tent that reaches that many places to each side.
  SPHERELAB_FN float mean_around(uint32 x, uint32 y, uint32 reach) const {
    const auto tent = [reach](uint32 place, uint32 middle) {
      return static_cast<float>(reach + 1 - (place > middle ? place - middle : middle - place));
    };
    float sum = 0;
    float weights = 0;
    for (uint32 row = y - min(y, reach); row <= min(y + reach, height - 1); ++row) {
      for (uint32 column = x - min(x, reach); column <= min(x + reach, width - 1); ++column) {
        const float weight = tent(row, y) * tent(column, x);
        sum = fma(weight, values[row * width + column], sum);
        weights += weight;
      }
    }
    return sum / weights;
  }
};

/// Finishes the pixels that are clean. One pixel's estimate is a matter of luck, so it is averaged
/// with its neighbours'. A rare bright path may have found none of them yet, so the patches around
/// must not be much noisier either.
struct FinishCleanPixels {
  const float* squared_errors;
  const float* patch_means;
  Patches patches;
  float squared_limit;
  uint32 samples;
  uint32* finished;
  uint64* left;  ///< Counts the others.

  SPHERELAB_FN void operator()(Share share) const {
    uint64 own_left = 0;
    for (const uint32 i : share) {
      if (finished[i] != 0) continue;
      if (is_clean(i % patches.width, i / patches.width)) {
        finished[i] = samples;
      } else {
        ++own_left;
      }
    }
    add_to_total(left, own_left);
  }

  SPHERELAB_FN bool is_clean(uint32 x, uint32 y) const {
    const ErrorMap pixels{squared_errors, patches.width, patches.height};
    const ErrorMap coarse{patch_means, patches.across, patches.down};
    return squared_errors[y * patches.width + x] <= 4 * squared_limit &&
           pixels.mean_around(x, y, 2) <= squared_limit &&
           coarse.mean_around(x / Patches::kSide, y / Patches::kSide, 1) <= 4 * squared_limit;
  }
};

}  // namespace spherelab::kernel
