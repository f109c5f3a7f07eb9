#pragma once

// What nvcc takes from the host's headers, which NVRTC cannot read. It comes before every text of
// a user's, and <cmath> and its like are then empty.

// Under NVRTC the toolkit's headers declare the 64-bit types themselves, as long long.
#ifdef SPHERELAB_USES_TOOLKIT
using int64_t = long long;
using uint64_t = unsigned long long;
#else
using int64_t = long;
using uint64_t = unsigned long;
#endif
using int8_t = signed char;
using int16_t = short;
using int32_t = int;
using uint8_t = unsigned char;
using uint16_t = unsigned short;
using uint32_t = unsigned;
using intptr_t = int64_t;
using uintptr_t = uint64_t;
using intmax_t = int64_t;
using uintmax_t = uint64_t;
using uint = unsigned;
using ushort = unsigned short;
using ulong = unsigned long;

#define CHAR_BIT 8
#define INT8_MAX 127
#define INT8_MIN (-128)
#define UINT8_MAX 255
#define INT16_MAX 32767
#define INT16_MIN (-32768)
#define UINT16_MAX 65535
#define INT32_MAX 2147483647
#define INT32_MIN (-2147483647 - 1)
#define UINT32_MAX 4294967295U
#define INT64_MAX 9223372036854775807L
#define INT64_MIN (-9223372036854775807L - 1)
#define UINT64_MAX 18446744073709551615UL
#define UCHAR_MAX 255
#define SHRT_MAX 32767
#define SHRT_MIN (-32768)
#define USHRT_MAX 65535
#define INT_MAX 2147483647
#define INT_MIN (-2147483647 - 1)
#define UINT_MAX 4294967295U
#define LONG_MAX 9223372036854775807L
#define LONG_MIN (-LONG_MAX - 1)
#define ULONG_MAX 18446744073709551615UL
#define LLONG_MAX 9223372036854775807LL
#define LLONG_MIN (-LLONG_MAX - 1)
#define ULLONG_MAX 18446744073709551615ULL
#define SIZE_MAX ULONG_MAX
#define RAND_MAX 2147483647
#define INT32_C(number) number
#define UINT32_C(number) number##U
#define INT64_C(number) number##L
#define UINT64_C(number) number##UL

#define FLT_RADIX 2
#define FLT_MANT_DIG 24
#define FLT_DIG 6
#define FLT_MAX_EXP 128
#define FLT_MIN_EXP (-125)
#define FLT_MAX 0x1.fffffep127f
#define FLT_MIN 0x1p-126f
#define FLT_EPSILON 0x1p-23f
#define FLT_TRUE_MIN 0x1p-149f
#define MAXFLOAT FLT_MAX
#define DBL_MANT_DIG 53
#define DBL_DIG 15
#define DBL_MAX_EXP 1024
#define DBL_MIN_EXP (-1021)
#define DBL_MAX 0x1.fffffffffffffp1023
#define DBL_MIN 0x1p-1022
#define DBL_EPSILON 0x1p-52
// Keywords of NVRTC's parser. Before 12.3 it has no __builtin_bit_cast.
#define INFINITY __INFINITY__
#define HUGE_VALF INFINITY
#define HUGE_VAL static_cast<double>(INFINITY)
#define NAN __NAN__

#define M_E 2.7182818284590452354
#define M_LOG2E 1.4426950408889634074
#define M_LOG10E 0.43429448190325182765
#define M_LN10 2.30258509299404568402
#define M_LN2 0.69314718055994530942
#define M_PI 3.14159265358979323846
#define M_PI_2 (M_PI / 2)
#define M_PI_4 (M_PI / 4)
#define M_1_PI 0.31830988618379067154
#define M_2_PI (M_1_PI * 2)
#define M_2_SQRTPI 1.12837916709551257390
#define M_SQRT2 1.41421356237309504880
#define M_SQRT1_2 (M_SQRT2 / 2)

// NVRTC refuses a function that is only for the host. As device code, it is dropped unless a
// kernel calls it.
#undef __host__
#define __host__

#define offsetof(type, member) __INTADDR__(&static_cast<type*>(nullptr)->member)

// Before 12.2, NVRTC's pow with an integer exponent calls a function that it does not have.
#if __CUDACC_VER_MAJOR__ == 12 && __CUDACC_VER_MINOR__ < 2
__device__ inline float spherelab_pow(float x, float y) { return powf(x, y); }
__device__ inline float spherelab_pow(float x, int y) { return powf(x, static_cast<float>(y)); }
__device__ inline double spherelab_pow(double x, double y) { return pow(x, y); }
#define pow spherelab_pow
#endif

[[deprecated(
    "this is a float under NVRTC and a double under nvcc; powf means the same under "
    "both")]] __device__ float
pow(float, int);

namespace std {
using nullptr_t = decltype(nullptr);
template <class T>
T&& declval() noexcept;  // Thrust takes it for granted.
}  // namespace std

// In C++ an integer argument, or a mix of types, means double precision. NVRTC has no such
// overloads.
namespace spherelab_prelude {

template <class T>
struct Number {};
#define SPHERELAB_NUMBER(type) \
  template <>                  \
  struct Number<type> {        \
    using Double = double;     \
  };
SPHERELAB_NUMBER(int)
SPHERELAB_NUMBER(unsigned)
SPHERELAB_NUMBER(long)
SPHERELAB_NUMBER(unsigned long)
SPHERELAB_NUMBER(float)
SPHERELAB_NUMBER(double)

}  // namespace spherelab_prelude

#define SPHERELAB_IF_NUMBER(T) typename spherelab_prelude::Number<T>::Double
#define SPHERELAB_IN_STD(name) \
  namespace std {              \
  using ::name;                \
  }
#define SPHERELAB_UNARY(name)                   \
  template <class A>                            \
  __device__ SPHERELAB_IF_NUMBER(A) name(A a) { \
    return name(static_cast<double>(a));        \
  }                                             \
  SPHERELAB_IN_STD(name)
#define SPHERELAB_BINARY(name)                                   \
  template <class A, class B, class = SPHERELAB_IF_NUMBER(B)>    \
  __device__ SPHERELAB_IF_NUMBER(A) name(A a, B b) {             \
    return name(static_cast<double>(a), static_cast<double>(b)); \
  }                                                              \
  SPHERELAB_IN_STD(name)

template <class A, class B, class C, class = SPHERELAB_IF_NUMBER(B), class = SPHERELAB_IF_NUMBER(C)>
__device__ SPHERELAB_IF_NUMBER(A) fma(A a, B b, C c) {
  return fma(static_cast<double>(a), static_cast<double>(b), static_cast<double>(c));
}

// clang-format off
SPHERELAB_UNARY(sqrt) SPHERELAB_UNARY(cbrt) SPHERELAB_UNARY(exp) SPHERELAB_UNARY(exp2)
SPHERELAB_UNARY(log) SPHERELAB_UNARY(log2) SPHERELAB_UNARY(log10) SPHERELAB_UNARY(fabs)
SPHERELAB_UNARY(sin) SPHERELAB_UNARY(cos) SPHERELAB_UNARY(tan) SPHERELAB_UNARY(asin)
SPHERELAB_UNARY(acos) SPHERELAB_UNARY(atan) SPHERELAB_UNARY(sinh) SPHERELAB_UNARY(cosh)
SPHERELAB_UNARY(tanh) SPHERELAB_UNARY(floor) SPHERELAB_UNARY(ceil) SPHERELAB_UNARY(round)
SPHERELAB_UNARY(trunc) SPHERELAB_BINARY(pow) SPHERELAB_BINARY(atan2) SPHERELAB_BINARY(hypot)
SPHERELAB_BINARY(fmin) SPHERELAB_BINARY(fmax) SPHERELAB_BINARY(fmod) SPHERELAB_BINARY(copysign)
SPHERELAB_IN_STD(abs) SPHERELAB_IN_STD(fma) SPHERELAB_IN_STD(isnan) SPHERELAB_IN_STD(isinf)
SPHERELAB_IN_STD(isfinite) SPHERELAB_IN_STD(signbit) SPHERELAB_IN_STD(printf)
SPHERELAB_IN_STD(memcpy) SPHERELAB_IN_STD(size_t) SPHERELAB_IN_STD(ptrdiff_t)
SPHERELAB_IN_STD(int8_t) SPHERELAB_IN_STD(int16_t) SPHERELAB_IN_STD(int32_t)
SPHERELAB_IN_STD(int64_t) SPHERELAB_IN_STD(uint8_t) SPHERELAB_IN_STD(uint16_t)
SPHERELAB_IN_STD(uint32_t) SPHERELAB_IN_STD(uint64_t) SPHERELAB_IN_STD(uintptr_t)
SPHERELAB_IN_STD(intptr_t) SPHERELAB_IN_STD(intmax_t) SPHERELAB_IN_STD(uintmax_t)
SPHERELAB_IN_STD(memset) SPHERELAB_IN_STD(malloc) SPHERELAB_IN_STD(free)
SPHERELAB_UNARY(expm1) SPHERELAB_UNARY(log1p) SPHERELAB_UNARY(asinh) SPHERELAB_UNARY(acosh)
SPHERELAB_UNARY(atanh) SPHERELAB_UNARY(erf) SPHERELAB_UNARY(erfc) SPHERELAB_UNARY(tgamma)
SPHERELAB_UNARY(lgamma) SPHERELAB_UNARY(rint) SPHERELAB_UNARY(nearbyint) SPHERELAB_BINARY(fdim)
SPHERELAB_BINARY(remainder) SPHERELAB_BINARY(nextafter) SPHERELAB_IN_STD(frexp)
SPHERELAB_IN_STD(ldexp) SPHERELAB_IN_STD(modf) SPHERELAB_IN_STD(scalbn) SPHERELAB_IN_STD(ilogb)
SPHERELAB_IN_STD(lround) SPHERELAB_IN_STD(llround) SPHERELAB_IN_STD(lrint)
SPHERELAB_IN_STD(sqrtf) SPHERELAB_IN_STD(powf) SPHERELAB_IN_STD(expf) SPHERELAB_IN_STD(logf)
SPHERELAB_IN_STD(sinf) SPHERELAB_IN_STD(cosf) SPHERELAB_IN_STD(tanf) SPHERELAB_IN_STD(fabsf)
SPHERELAB_IN_STD(fminf) SPHERELAB_IN_STD(fmaxf) SPHERELAB_IN_STD(floorf) SPHERELAB_IN_STD(ceilf)
    // clang-format on
