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
};

/// A non-negative number in 32.32 fixed point, which saturates. Unlike float addition its addition
/// is associative, so a pixel does not depend on how its samples were scheduled.
struct Fixed {
  static constexpr uint64 kLargest = ~0ULL;

  uint64 steps;

  SPHERELAB_FN static Fixed from(float x) {
    const float scaled = max(x, 0.0f) * 0x1p32f;
    return {scaled < 0x1p64f ? static_cast<uint64>(scaled) : kLargest};
  }

  SPHERELAB_FN void operator+=(Fixed other) {
    const uint64 sum = steps + other.steps;
    steps = sum < steps ? kLargest : sum;
  }

  SPHERELAB_FN float value() const { return static_cast<float>(steps) * 0x1p-32f; }
};

struct alignas(16) PixelSum {
  Fixed red, green, blue;
  uint32 covered;
  uint32 non_finite;  ///< Samples that were kept out of the sum.

  SPHERELAB_FN void add(const Sample& sample) {
    covered += sample.covered ? 1 : 0;
    if (!is_finite(sample.radiance)) {
      ++non_finite;
      return;
    }
    red += Fixed::from(sample.radiance.x);
    green += Fixed::from(sample.radiance.y);
    blue += Fixed::from(sample.radiance.z);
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
