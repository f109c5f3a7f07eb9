#pragma once

#include "kernels/math/glsl_types.h"

// GLSL's operators and functions, for shaders. A shader may have its own of any name, and those
// must win. So these take every argument through a conversion, and the vector ones are templates,
// which is the worst match that C++ knows.

namespace spherelab::glsl {

/// N numbers, or one that stands for them all.
template <int N>
struct Any {
  SPHERELAB_FN Any(float all) : value(all) {}
  SPHERELAB_FN Any(const Plain<N>& plain) : value(plain) {}
  SPHERELAB_FN float operator[](int i) const { return value[i]; }
  vec<N> value;
};
template <>
struct Any<1> {
  SPHERELAB_FN Any(float number) : value(number) {}
  SPHERELAB_FN float operator[](int /*i*/) const { return value; }
  float value;
};

// NOLINTBEGIN(bugprone-macro-parentheses): their arguments are names and declarations.
// clang-format off

// The function of the same name that a shader gets for a float.
#ifdef __CUDACC__
#define SPHERELAB_LIBM(name) ::name##f
#else
#define SPHERELAB_LIBM(name) __builtin_##name##f
#endif

#define SPHERELAB_VECTORS(DEFINE, ...)            \
  DEFINE(template <class = void>, 2, __VA_ARGS__) \
  DEFINE(template <class = void>, 3, __VA_ARGS__) \
  DEFINE(template <class = void>, 4, __VA_ARGS__)
#define SPHERELAB_ALL_SIZES(DEFINE, ...) DEFINE(, 1, __VA_ARGS__) SPHERELAB_VECTORS(DEFINE, __VA_ARGS__)

// Each defines a function that gives `each` for the numbers a, b and c at each place.
#define SPHERELAB_MAP_1(head, N, name, each)                            \
  head SPHERELAB_FN Result<N> name(Any<N> as) {                         \
    const auto f = [](float a) { return each; };                        \
    return Size<N>::make([&](int i) { return f(as[i]); });              \
  }
#define SPHERELAB_MAP_2(head, N, name, each)                            \
  head SPHERELAB_FN Result<N> name(Any<N> as, Any<N> bs) {              \
    const auto f = [](float a, float b) { return each; };               \
    return Size<N>::make([&](int i) { return f(as[i], bs[i]); });       \
  }
#define SPHERELAB_MAP_3(head, N, name, each)                            \
  head SPHERELAB_FN Result<N> name(Any<N> as, Any<N> bs, Any<N> cs) {   \
    const auto f = [](float a, float b, float c) { return each; };      \
    return Size<N>::make([&](int i) { return f(as[i], bs[i], cs[i]); }); \
  }
#define SPHERELAB_ARITHMETIC(head, N, sign)                             \
  SPHERELAB_MAP_2(head, N, operator sign, a sign b)                     \
  head SPHERELAB_FN void operator sign##=(Plain<N>& a, Any<N> b) { a = Any<N>(a) sign b; }

#define SPHERELAB_1(name, each) SPHERELAB_ALL_SIZES(SPHERELAB_MAP_1, name, each)
#define SPHERELAB_2(name, each) SPHERELAB_ALL_SIZES(SPHERELAB_MAP_2, name, each)
#define SPHERELAB_3(name, each) SPHERELAB_ALL_SIZES(SPHERELAB_MAP_3, name, each)
#define SPHERELAB_AS_IN_C(name) SPHERELAB_1(name, SPHERELAB_LIBM(name)(a))

SPHERELAB_VECTORS(SPHERELAB_MAP_1, operator-, -a)
SPHERELAB_VECTORS(SPHERELAB_ARITHMETIC, +)
SPHERELAB_VECTORS(SPHERELAB_ARITHMETIC, -)
SPHERELAB_VECTORS(SPHERELAB_ARITHMETIC, *)
SPHERELAB_VECTORS(SPHERELAB_ARITHMETIC, /)

SPHERELAB_AS_IN_C(sin)   SPHERELAB_AS_IN_C(cos)  SPHERELAB_AS_IN_C(tan)
SPHERELAB_AS_IN_C(asin)  SPHERELAB_AS_IN_C(acos) SPHERELAB_AS_IN_C(atan)
SPHERELAB_AS_IN_C(sinh)  SPHERELAB_AS_IN_C(cosh) SPHERELAB_AS_IN_C(tanh)
SPHERELAB_AS_IN_C(exp)   SPHERELAB_AS_IN_C(exp2) SPHERELAB_AS_IN_C(sqrt)
SPHERELAB_AS_IN_C(log)   SPHERELAB_AS_IN_C(log2)
SPHERELAB_AS_IN_C(floor) SPHERELAB_AS_IN_C(ceil) SPHERELAB_AS_IN_C(round) SPHERELAB_AS_IN_C(trunc)

SPHERELAB_1(abs,         kernel::abs(a))
SPHERELAB_1(sign,        a > 0 ? 1.0f : a < 0 ? -1.0f : 0.0f)
SPHERELAB_1(fract,       a - kernel::floor(a))
SPHERELAB_1(inversesqrt, 1 / kernel::sqrt(a))
SPHERELAB_1(radians,     a * (kernel::kPi / 180))
SPHERELAB_1(degrees,     a * (180 / kernel::kPi))
SPHERELAB_2(atan,        SPHERELAB_LIBM(atan2)(a, b))
SPHERELAB_2(pow,         SPHERELAB_LIBM(pow)(a, b))
SPHERELAB_2(mod,         a - b * kernel::floor(a / b))
SPHERELAB_2(min,         kernel::min(a, b))
SPHERELAB_2(max,         kernel::max(a, b))
SPHERELAB_2(step,        b < a ? 0.0f : 1.0f)
SPHERELAB_3(clamp,       kernel::min(kernel::max(a, b), c))
SPHERELAB_3(mix,         a * (1 - c) + b * c)

SPHERELAB_FN float ease(float t) { return t * t * (3 - 2 * t); }
SPHERELAB_3(smoothstep,  ease(kernel::saturate((c - a) / (b - a))))

#define SPHERELAB_GEOMETRY(head, N, ...)                                              \
  head SPHERELAB_FN float dot(Any<N> a, Any<N> b) {                                   \
    float sum = a[0] * b[0];                                                          \
    for (int i = 1; i < N; ++i) sum = kernel::fma(a[i], b[i], sum);                   \
    return sum;                                                                       \
  }                                                                                   \
  head SPHERELAB_FN float length(Any<N> a) { return kernel::sqrt(dot(a, a)); }        \
  head SPHERELAB_FN float distance(Any<N> a, Any<N> b) { return length(a.value - b.value); } \
  head SPHERELAB_FN Result<N> normalize(Any<N> a) { return a.value * (1 / length(a)); } \
  head SPHERELAB_FN Result<N> faceforward(Any<N> normal, Any<N> incident, Any<N> reference) { \
    return normal.value * (dot(reference, incident) < 0 ? 1.0f : -1.0f);              \
  }                                                                                   \
  head SPHERELAB_FN Result<N> reflect(Any<N> incident, Any<N> normal) {               \
    return incident.value - normal.value * (2 * dot(normal, incident));               \
  }                                                                                   \
  head SPHERELAB_FN Result<N> refract(Any<N> incident, Any<N> normal, Any<1> ratio) { \
    const float eta = ratio.value;                                                    \
    const float cosine = dot(normal, incident);                                       \
    const float k = 1 - eta * eta * (1 - cosine * cosine);                            \
    if (k < 0) return Result<N>(0.0f);                                                \
    return incident.value * eta - normal.value * (eta * cosine + kernel::sqrt(k));    \
  }
SPHERELAB_ALL_SIZES(SPHERELAB_GEOMETRY, )

// C++ cannot give a Vec3 the member `xz`, so swizzles are functions.
#define SPHERELAB_SWIZZLE(N, name, M, ...) \
  template <class = void> SPHERELAB_FN vec<M> name(Any<N> any) { const vec<N>& v = any.value; return {__VA_ARGS__}; }
SPHERELAB_SWIZZLE(2, yx,  2, v.y, v.x)
SPHERELAB_SWIZZLE(3, xy,  2, v.x, v.y)
SPHERELAB_SWIZZLE(3, xz,  2, v.x, v.z)
SPHERELAB_SWIZZLE(3, yz,  2, v.y, v.z)
SPHERELAB_SWIZZLE(3, yzx, 3, v.y, v.z, v.x)
SPHERELAB_SWIZZLE(3, zxy, 3, v.z, v.x, v.y)
SPHERELAB_SWIZZLE(4, xy,  2, v.x, v.y)
SPHERELAB_SWIZZLE(4, zw,  2, v.z, v.w)
SPHERELAB_SWIZZLE(4, xyz, 3, v.x, v.y, v.z)

// clang-format on
// NOLINTEND(bugprone-macro-parentheses)

/// Any other, such as `swizzle(v, "zzx")` or `swizzle(v, "bgr")`. What `v` lacks is 0.
template <class Vector, int kSize>
SPHERELAB_FN Result<kSize - 1> swizzle(const Vector& v, const char (&letters)[kSize]) {
  const Numbers numbers(v);
  return Size<kSize - 1>::make([&](int i) {
    for (int place = 0; place < 4; ++place) {
      if (letters[i] == "xyzw"[place] || letters[i] == "rgba"[place] || letters[i] == "stpq"[place])
        return numbers[place];
    }
    return 0.0f;
  });
}

template <class = void>
SPHERELAB_FN vec3 cross(Any<3> a, Any<3> b) {
  return {a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]};
}

// CUDA's own `min` and `max` find a float and a whole number ambiguous.
template <class A, class B>
struct Mixed {};
template <>
struct Mixed<float, int> {
  using Real = float;
};
template <>
struct Mixed<int, float> {
  using Real = float;
};
template <>
struct Mixed<double, int> {
  using Real = double;
};
template <>
struct Mixed<int, double> {
  using Real = double;
};

template <class A, class B, class Real = typename Mixed<A, B>::Real>
SPHERELAB_FN Real min(A a, B b) {
  return Real(a) < Real(b) ? Real(a) : Real(b);
}
template <class A, class B, class Real = typename Mixed<A, B>::Real>
SPHERELAB_FN Real max(A a, B b) {
  return Real(a) > Real(b) ? Real(a) : Real(b);
}

}  // namespace spherelab::glsl
