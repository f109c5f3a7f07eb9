#pragma once

#include "kernels/portability.h"

namespace spherelab::kernel {

constexpr float kPi = 0x1.921fb6p+1f;
constexpr float kLargestFloat = 0x1.fffffep+127f;

// IEEE 754 fixes the results of these, so every compiler agrees on them.
#ifdef __CUDACC__
SPHERELAB_FN float fma(float a, float b, float c) { return fmaf(a, b, c); }
SPHERELAB_FN float sqrt(float x) { return sqrtf(x); }
SPHERELAB_FN float abs(float x) { return fabsf(x); }
SPHERELAB_FN float floor(float x) { return floorf(x); }
SPHERELAB_FN float copysign(float size, float sign) { return copysignf(size, sign); }
SPHERELAB_FN uint32 bits_of(float x) { return __float_as_uint(x); }
SPHERELAB_FN float float_from_bits(uint32 bits) { return __uint_as_float(bits); }
#else
SPHERELAB_FN float fma(float a, float b, float c) { return __builtin_fmaf(a, b, c); }
SPHERELAB_FN float sqrt(float x) { return __builtin_sqrtf(x); }
SPHERELAB_FN float abs(float x) { return __builtin_fabsf(x); }
SPHERELAB_FN float floor(float x) { return __builtin_floorf(x); }
SPHERELAB_FN float copysign(float size, float sign) { return __builtin_copysignf(size, sign); }
SPHERELAB_FN uint32 bits_of(float x) { return __builtin_bit_cast(uint32, x); }
SPHERELAB_FN float float_from_bits(uint32 bits) { return __builtin_bit_cast(float, bits); }
#endif

// Hardware disagrees about NaN and signed zero; a comparison does not. Both give `b` for a NaN.
SPHERELAB_FN float min(float a, float b) { return a < b ? a : b; }
SPHERELAB_FN float max(float a, float b) { return a > b ? a : b; }

// One instruction each, for places where the sign of a zero cannot reach a pixel.
#ifdef __CUDACC__
SPHERELAB_FN float native_min(float a, float b) { return fminf(a, b); }
SPHERELAB_FN float native_max(float a, float b) { return fmaxf(a, b); }
#else
SPHERELAB_FN float native_min(float a, float b) { return min(a, b); }
SPHERELAB_FN float native_max(float a, float b) { return max(a, b); }
#endif

/// The number of digits of `x` in binary, which is 0 for 0.
#ifdef __CUDACC__
SPHERELAB_FN uint32 bit_width(uint32 x) { return 32 - __clz(x); }
#else
SPHERELAB_FN uint32 bit_width(uint32 x) {
  return x == 0 ? 0 : 32 - static_cast<uint32>(__builtin_clz(x));
}
#endif

/// The place of the highest bit of `x`, which must not be 0.
SPHERELAB_FN uint32 highest_bit(uint32 x) {
#ifdef __CUDA_ARCH__
  uint32 place;
  asm("bfind.u32 %0, %1;" : "=r"(place) : "r"(x));
  return place;
#else
  return bit_width(x) - 1;
#endif
}

/// Clears the highest bit of `set`, which must not be 0, and returns its place.
SPHERELAB_FN uint32 take_one(uint32& set) {
  const uint32 place = highest_bit(set);
  set ^= 1U << place;
  return place;
}

/// Adding this rounds a smaller float to a whole number, which the sum has in its last bits.
constexpr float kWholeBias = 0x1.8p23f;

SPHERELAB_FN uint32 unbiased(float sum) { return bits_of(sum) - bits_of(kWholeBias); }

SPHERELAB_FN uint32 count_bits(uint64 x) {
#ifdef __CUDACC__
  return __popcll(x);
#else
  return static_cast<uint32>(__builtin_popcountll(x));
#endif
}

SPHERELAB_FN uint32 min(uint32 a, uint32 b) { return a < b ? a : b; }

/// Clamps to [0, 1]; a NaN becomes 0, and so does -0.
#ifdef __CUDACC__
SPHERELAB_FN float saturate(float x) { return __saturatef(x); }
#else
SPHERELAB_FN float saturate(float x) { return min(max(x, 0.0f), 1.0f); }
#endif

SPHERELAB_FN float square(float x) { return x * x; }
SPHERELAB_FN bool is_finite(float x) { return abs(x) <= kLargestFloat; }

}  // namespace spherelab::kernel
