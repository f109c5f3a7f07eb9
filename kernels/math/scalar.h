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
SPHERELAB_FN float copysign(float size, float sign) { return copysignf(size, sign); }
SPHERELAB_FN uint32 bits_of(float x) { return __float_as_uint(x); }
SPHERELAB_FN float float_from_bits(uint32 bits) { return __uint_as_float(bits); }
#else
SPHERELAB_FN float fma(float a, float b, float c) { return __builtin_fmaf(a, b, c); }
SPHERELAB_FN float sqrt(float x) { return __builtin_sqrtf(x); }
SPHERELAB_FN float abs(float x) { return __builtin_fabsf(x); }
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

/// Clamps to [0, 1]; a NaN becomes 0.
SPHERELAB_FN float saturate(float x) { return min(max(x, 0.0f), 1.0f); }
SPHERELAB_FN float square(float x) { return x * x; }
SPHERELAB_FN bool is_finite(float x) { return abs(x) <= kLargestFloat; }

}  // namespace spherelab::kernel
