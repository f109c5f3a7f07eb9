#pragma once

#include "kernels/math/vec3.h"

// GLSL's vectors and matrices. A vec3 is a Vec3 with constructors, so the two mix freely.

namespace spherelab::glsl {

struct Vec4 {
  float x, y, z, w;
};

/// Up to a mat3's worth, in a row.
struct Numbers {
  float at[9] = {};
  int count = 0;

  template <class... Parts>
  SPHERELAB_FN constexpr explicit Numbers(const Parts&... parts) {
    (add(parts), ...);
  }
  SPHERELAB_FN constexpr float operator[](int i) const { return at[count == 1 ? 0 : i]; }

 private:
  SPHERELAB_FN constexpr void add(double x) { at[count++] = static_cast<float>(x); }
  SPHERELAB_FN constexpr void add(const kernel::Vec2& v) { add(v.x), add(v.y); }
  SPHERELAB_FN constexpr void add(const kernel::Vec3& v) { add(v.x), add(v.y), add(v.z); }
  SPHERELAB_FN constexpr void add(const Vec4& v) { add(v.x), add(v.y), add(v.z), add(v.w); }
};

/// Only declared: the size of what it returns is the count of numbers in its argument.
SPHERELAB_LINKED_FN char (&counted(float))[1];
SPHERELAB_LINKED_FN char (&counted(kernel::Vec2))[2];
SPHERELAB_LINKED_FN char (&counted(kernel::Vec3))[3];
SPHERELAB_LINKED_FN char (&counted(Vec4))[4];
template <class T>
SPHERELAB_LINKED_FN const T& some();

template <int N>
struct vec;

/// `Plain` holds N numbers, and `Result` is what functions give them as.
template <int N>
struct Size;
template <>
struct Size<1> {
  using Plain = float;
  using Result = float;
  template <class Each>
  SPHERELAB_FN static constexpr Plain make(const Each& f) {
    return f(0);
  }
};
template <>
struct Size<2> {
  using Plain = kernel::Vec2;
  using Result = vec<2>;
  template <class Each>
  SPHERELAB_FN static constexpr Plain make(const Each& f) {
    return {f(0), f(1)};
  }
};
template <>
struct Size<3> {
  using Plain = kernel::Vec3;
  using Result = vec<3>;
  template <class Each>
  SPHERELAB_FN static constexpr Plain make(const Each& f) {
    return {f(0), f(1), f(2)};
  }
};
template <>
struct Size<4> {
  using Plain = Vec4;
  using Result = vec<4>;
  template <class Each>
  SPHERELAB_FN static constexpr Plain make(const Each& f) {
    return {f(0), f(1), f(2), f(3)};
  }
};

template <int N>
using Plain = typename Size<N>::Plain;
template <int N>
using Result = typename Size<N>::Result;

template <int N>
struct vec : Plain<N> {
  vec() = default;
  SPHERELAB_FN constexpr vec(const Plain<N>& plain) : Plain<N>(plain) {}

  /// From one number for all, or from the start of a longer vector.
  template <class Part, int kCount = sizeof(counted(some<Part>()))>
  SPHERELAB_FN constexpr explicit vec(const Part& part) : vec(Numbers(part)) {
    static_assert(kCount == 1 || kCount >= N, "too few numbers for this vector");
  }

  template <class First, class Second, class... Rest>
  SPHERELAB_FN constexpr vec(const First& first, const Second& second, const Rest&... rest)
      : vec(Numbers(first, second, rest...)) {
    static_assert(
        ((sizeof(counted(first)) + sizeof(counted(second))) + ... + sizeof(counted(rest))) == N,
        "the wrong count of numbers for this vector");
  }

  SPHERELAB_FN constexpr float operator[](int i) const { return const_cast<vec&>(*this)[i]; }
  SPHERELAB_FN constexpr float& operator[](int i) {
    if constexpr (N > 3) {
      if (i == 3) return this->w;
    }
    if constexpr (N > 2) {
      if (i == 2) return this->z;
    }
    return i == 1 ? this->y : this->x;
  }

  SPHERELAB_FN friend vec operator+(const vec& v) { return v; }
  SPHERELAB_FN friend bool operator!=(const vec& a, const vec& b) { return !(a == b); }
  SPHERELAB_FN friend bool operator==(const vec& a, const vec& b) {
    for (int i = 0; i < N; ++i) {
      if (a[i] != b[i]) return false;
    }
    return true;
  }

 private:
  SPHERELAB_FN constexpr explicit vec(const Numbers& numbers)
      : Plain<N>(Size<N>::make([&](int i) { return numbers[i]; })) {}
};

/// By columns.
template <int N>
struct mat {  // NOLINT(readability-identifier-naming): GLSL's name.
  vec<N> columns[N];

  mat() = default;
  /// From the diagonal's one number, or else from all the numbers or columns.
  template <class... Parts, int kCount = (sizeof(counted(some<Parts>())) + ... + 0)>
  SPHERELAB_FN constexpr explicit mat(const Parts&... parts) : columns{} {
    static_assert(kCount == 1 || kCount == N * N, "the wrong count of numbers for this matrix");
    const Numbers numbers(parts...);
    for (int i = 0; i < N * N; ++i)
      columns[i / N][i % N] = kCount > 1 || i / N == i % N ? numbers[i] : 0;
  }

  SPHERELAB_FN constexpr const vec<N>& operator[](int i) const { return columns[i]; }
  SPHERELAB_FN constexpr vec<N>& operator[](int i) { return columns[i]; }

  SPHERELAB_FN friend vec<N> operator*(const mat& m, const vec<N>& v) {
    return Size<N>::make([&](int row) {
      float sum = m[0][row] * v.x;
      for (int i = 1; i < N; ++i) sum = kernel::fma(m[i][row], v[i], sum);
      return sum;
    });
  }
  SPHERELAB_FN friend mat operator*(const mat& a, mat b) {
    for (vec<N>& column : b.columns) column = a * column;
    return b;
  }
  SPHERELAB_FN friend mat operator*(mat m, float s) {
    for (int i = 0; i < N * N; ++i) m[i / N][i % N] *= s;
    return m;
  }
  SPHERELAB_FN friend mat operator*(float s, const mat& m) { return m * s; }
  SPHERELAB_FN friend void operator*=(mat& m, float s) { m = m * s; }
  SPHERELAB_FN friend void operator*=(mat& a, const mat& b) { a = a * b; }
  SPHERELAB_FN friend mat transpose(const mat& m) {
    mat turned{1};
    for (int i = 0; i < N * N; ++i) turned[i / N][i % N] = m[i % N][i / N];
    return turned;
  }
  SPHERELAB_FN friend vec<N> operator*(const vec<N>& v, const mat& m) { return transpose(m) * v; }
  SPHERELAB_FN friend void operator*=(Plain<N>& v, const mat& m) { v = vec<N>(v) * m; }
};

using vec2 = vec<2>;
using vec3 = vec<3>;
using vec4 = vec<4>;
using mat2 = mat<2>;
using mat3 = mat<3>;

}  // namespace spherelab::glsl
