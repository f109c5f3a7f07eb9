#pragma once

#include "kernels/math/vec3.h"

namespace spherelab::kernel {

/// Linear light, premultiplied by the coverage `alpha`.
struct alignas(16) Rgba {
  float red, green, blue, alpha;
};

/// What one sample of a pixel saw.
struct Sample {
  Vec3 radiance;
  bool covered;  ///< False where a transparent background shows.

  SPHERELAB_FN void add(Vec3 weight, Vec3 light) { radiance = fma(weight, light, radiance); }
};

/// A non-negative number in 32.32 fixed point, which saturates. Unlike float addition its addition
/// is associative, so a pixel does not depend on how its samples were scheduled.
struct Fixed {
  static constexpr float kLargestSample = 0x1p30f;

  uint64 steps;

  /// `fraction` is of kLargestSample, from 0 to 1.
  SPHERELAB_FN static Fixed from(float fraction) {
    return {static_cast<uint64>(fraction * (kLargestSample * 0x1p32f))};
  }

  /// Once the high word is at its limit, `value` rounds to 2^31 whatever is in the low one.
  SPHERELAB_FN void operator+=(Fixed other) {
    constexpr uint32 kHighest = 0x7fffffff;
    const uint64 sum = steps + other.steps;
    uint32 high = static_cast<uint32>(sum >> 32);
    keep_in_register(high);  // Or the minimum takes two instructions.
    steps = uint64{min(high, kHighest)} << 32 | static_cast<uint32>(sum);
  }

  SPHERELAB_FN float value() const { return static_cast<float>(steps) * 0x1p-32f; }
};

struct alignas(16) PixelSum {
  Fixed red, green, blue;
  uint32 covered;
  uint32 non_finite;  ///< Samples that were kept out of the sum.

  SPHERELAB_FN static PixelSum of(const Sample& sample) {
    const bool counts = is_finite(sum_of_magnitudes(sample.radiance));
    const Vec3 fraction = sample.radiance * (counts ? 1 / Fixed::kLargestSample : 0.0f);
    return {Fixed::from(saturate(fraction.x)), Fixed::from(saturate(fraction.y)),
            Fixed::from(saturate(fraction.z)), sample.covered ? 1U : 0U, counts ? 0U : 1U};
  }

  SPHERELAB_FN void add(const PixelSum& other) {
    red += other.red;
    green += other.green;
    blue += other.blue;
    covered += other.covered;
    non_finite += other.non_finite;
  }

  SPHERELAB_FN Rgba mean(uint32 samples) const {
    const float share = 1.0f / static_cast<float>(samples);
    // samples * share can round below 1, and an opaque pixel must stay opaque.
    const float alpha = covered == samples ? 1.0f : static_cast<float>(covered) * share;
    return {red.value() * share, green.value() * share, blue.value() * share, alpha};
  }
};

}  // namespace spherelab::kernel
