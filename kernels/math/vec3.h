#pragma once

#include "kernels/math/scalar.h"

namespace spherelab::kernel {

struct Vec2 {
  float x, y;

  SPHERELAB_FN constexpr float operator[](int i) const { return i == 0 ? x : y; }
  SPHERELAB_FN constexpr float& operator[](int i) { return i == 0 ? x : y; }
};

/// A position, a direction or a linear RGB colour.
struct Vec3 {
  float x, y, z;

  SPHERELAB_FN constexpr float operator[](int i) const { return i == 0 ? x : i == 1 ? y : z; }
  SPHERELAB_FN constexpr float& operator[](int i) { return i == 0 ? x : i == 1 ? y : z; }
};

SPHERELAB_FN Vec3 splat(float s) { return {s, s, s}; }
SPHERELAB_FN Vec3 operator-(Vec3 a) { return {-a.x, -a.y, -a.z}; }
SPHERELAB_FN Vec3 operator+(Vec3 a, Vec3 b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
SPHERELAB_FN Vec3 operator-(Vec3 a, Vec3 b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
SPHERELAB_FN Vec3 operator*(Vec3 a, Vec3 b) { return {a.x * b.x, a.y * b.y, a.z * b.z}; }
SPHERELAB_FN Vec3 operator*(Vec3 a, float s) { return {a.x * s, a.y * s, a.z * s}; }
SPHERELAB_FN void operator+=(Vec3& a, Vec3 b) { a = a + b; }
SPHERELAB_FN void operator*=(Vec3& a, Vec3 b) { a = a * b; }
SPHERELAB_FN void operator*=(Vec3& a, float s) { a = a * s; }

/// a * s + b, rounded once. Strict builds fuse only where the source says so.
SPHERELAB_FN Vec3 fma(Vec3 a, float s, Vec3 b) {
  return {fma(a.x, s, b.x), fma(a.y, s, b.y), fma(a.z, s, b.z)};
}

SPHERELAB_FN Vec3 fma(Vec3 a, Vec3 b, Vec3 c) {
  return {fma(a.x, b.x, c.x), fma(a.y, b.y, c.y), fma(a.z, b.z, c.z)};
}

SPHERELAB_FN Vec3 abs(Vec3 a) { return {abs(a.x), abs(a.y), abs(a.z)}; }
SPHERELAB_FN Vec3 floor(Vec3 a) { return {floor(a.x), floor(a.y), floor(a.z)}; }

SPHERELAB_FN Vec3 native_min(Vec3 a, Vec3 b) {
  return {native_min(a.x, b.x), native_min(a.y, b.y), native_min(a.z, b.z)};
}

SPHERELAB_FN Vec3 native_max(Vec3 a, Vec3 b) {
  return {native_max(a.x, b.x), native_max(a.y, b.y), native_max(a.z, b.z)};
}

SPHERELAB_FN float native_min(Vec3 a) { return native_min(native_min(a.x, a.y), a.z); }
SPHERELAB_FN float native_max(Vec3 a) { return native_max(native_max(a.x, a.y), a.z); }

SPHERELAB_FN float dot(Vec3 a, Vec3 b) { return fma(a.z, b.z, fma(a.y, b.y, a.x * b.x)); }
SPHERELAB_FN float add_dot(float sum, Vec3 a, Vec3 b) {
  return fma(a.z, b.z, fma(a.y, b.y, fma(a.x, b.x, sum)));
}
SPHERELAB_FN float length_squared(Vec3 a) { return dot(a, a); }
SPHERELAB_FN Vec3 normalize(Vec3 a) { return a * (1.0f / sqrt(length_squared(a))); }

/// For a vector that only rounding keeps from unit length: one Newton step, with no division.
SPHERELAB_FN Vec3 renormalize(Vec3 a) { return a * fma(length_squared(a), -0.5f, 1.5f); }

SPHERELAB_FN float max_component(Vec3 a) { return max(max(a.x, a.y), a.z); }
SPHERELAB_FN float sum_of_magnitudes(Vec3 a) { return abs(a.x) + abs(a.y) + abs(a.z); }
SPHERELAB_FN bool is_finite(Vec3 a) { return is_finite(a.x) && is_finite(a.y) && is_finite(a.z); }

/// Mirrors `direction` about the unit `normal`.
SPHERELAB_FN Vec3 reflect(Vec3 direction, Vec3 normal) {
  return fma(normal, -2.0f * dot(direction, normal), direction);
}

/// Turns `local` from the frame whose z axis is the unit vector `axis` into world space.
/// Duff et al., "Building an Orthonormal Basis, Revisited", 2017.
SPHERELAB_FN Vec3 from_frame_of(Vec3 axis, Vec3 local) {
  const float sign = copysign(1.0f, axis.z);
  const float a = -1.0f / (sign + axis.z);
  const float b = axis.x * axis.y * a;
  const Vec3 tangent{fma(sign * axis.x, axis.x * a, 1.0f), sign * b, -sign * axis.x};
  const Vec3 bitangent{b, fma(axis.y, axis.y * a, sign), -axis.y};
  return fma(tangent, local.x, fma(bitangent, local.y, axis * local.z));
}

}  // namespace spherelab::kernel
