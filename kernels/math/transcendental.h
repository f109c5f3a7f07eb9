#pragma once

#include "kernels/math/vec3.h"

// Every maths library rounds these differently, so the project builds its own from + - * /.

namespace spherelab::kernel {

/// sin(2 pi x) for |x| <= 1/4, by a least-squares fit at Chebyshev nodes.
SPHERELAB_FN float sine_of_turns(float x) {
  const float x2 = x * x;
  float series = 0x1.3c4958p+5f;
  series = fma(series, x2, -0x1.3232dap+6f);
  series = fma(series, x2, 0x1.46676cp+6f);
  series = fma(series, x2, -0x1.4abbb6p+5f);
  return fma(series, x2, 0x1.921fb4p+2f) * x;
}

/// (cos, sin) of the angle `turns`, for |turns| <= 1/2. Absolute error under 3e-7.
SPHERELAB_FN Vec2 on_unit_circle(float turns) {
  const float to_quarter = 0.25f - abs(turns);
  return {sine_of_turns(to_quarter), sine_of_turns(copysign(0.25f - abs(to_quarter), turns))};
}

/// The angle of `point` in turns, from -1/2 to 1/2: the inverse of `on_unit_circle`, and as exact.
SPHERELAB_FN float turns_of(Vec2 point) {
  const float x = abs(point.x);
  const float y = abs(point.y);
  const float slope = min(x, y) / max(max(x, y), 0x1p-126f);
  const float slope2 = slope * slope;
  float series = 0x1.15cb3ep-10f;
  series = fma(series, slope2, -0x1.594ce0p-8f);
  series = fma(series, slope2, 0x1.9bffc4p-7f);
  series = fma(series, slope2, -0x1.58187cp-6f);
  series = fma(series, slope2, 0x1.021c80p-5f);
  series = fma(series, slope2, -0x1.b25f86p-5f);
  series = fma(series, slope2, 0x1.45f2aap-3f);
  const float in_quadrant = y > x ? fma(-series, slope, 0.25f) : series * slope;
  return copysign(point.x < 0 ? 0.5f - in_quadrant : in_quadrant, point.y);
}

/// 1 / sqrt(x) within 4%, in two integer instructions. For positive normal `x`.
SPHERELAB_FN float rough_rsqrt(float x) { return float_from_bits(0x5f37642fU - (bits_of(x) >> 1)); }

/// For positive normal `x`.
SPHERELAB_FN float log2(float x) {
  constexpr uint32 kBitsOfSqrtHalf = 0x3f3504f3;
  // A mantissa in [sqrt(1/2), sqrt(2)) makes the series for atanh converge in five terms.
  const int32 exponent = static_cast<int32>(bits_of(x) - kBitsOfSqrtHalf) >> 23;
  const float mantissa = float_from_bits(bits_of(x) - (static_cast<uint32>(exponent) << 23));
  const float s = (mantissa - 1.0f) / (mantissa + 1.0f);
  const float s2 = s * s;
  const float atanh = s * (1 + s2 * (1.f / 3 + s2 * (1.f / 5 + s2 * (1.f / 7 + s2 * (1.f / 9)))));
  constexpr float kTwoOverLn2 = 0x1.715476p+1f;
  return static_cast<float>(exponent) + atanh * kTwoOverLn2;
}

/// `x` is clamped to the exponents of normal floats.
SPHERELAB_FN float exp2(float x) {
  x = min(max(x, -126.0f), 127.0f);
  const auto whole = static_cast<int32>(x + copysign(0.5f, x));
  constexpr float kLn2 = 0x1.62e430p-1f;
  const float y = (x - static_cast<float>(whole)) * kLn2;
  const float tail = 1.f / 24 + y * (1.f / 120 + y * (1.f / 720));
  const float series = 1 + y * (1 + y * (0.5f + y * (1.f / 6 + y * tail)));
  return series * float_from_bits(static_cast<uint32>(whole + 127) << 23);
}

/// For a positive `exponent`. A base below the normal range gives 0.
SPHERELAB_FN float pow(float base, float exponent) {
  return base < 0x1p-126f ? 0.0f : exp2(log2(base) * exponent);
}

}  // namespace spherelab::kernel
