#pragma once

#include <algorithm>
#include <cmath>

#include "kernels/math/vec3.h"

namespace spherelab {

/// For work that the host does once a frame, where precision is free.
struct Vec3d {
  double x = 0, y = 0, z = 0;

  bool operator==(const Vec3d&) const = default;
};

inline Vec3d widen(kernel::Vec3 a) { return {a.x, a.y, a.z}; }
inline kernel::Vec3 narrow(Vec3d a) {
  return {static_cast<float>(a.x), static_cast<float>(a.y), static_cast<float>(a.z)};
}

inline Vec3d operator+(Vec3d a, Vec3d b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
inline Vec3d operator-(Vec3d a, Vec3d b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
inline Vec3d operator*(Vec3d a, double s) { return {a.x * s, a.y * s, a.z * s}; }
inline double dot(Vec3d a, Vec3d b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
inline double length(Vec3d a) { return std::sqrt(dot(a, a)); }
inline Vec3d normalize(Vec3d a) { return a * (1 / length(a)); }

inline Vec3d cross(Vec3d a, Vec3d b) {
  return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

/// An axis-aligned box, empty until something is added.
struct Bounds {
  Vec3d low{HUGE_VAL, HUGE_VAL, HUGE_VAL};
  Vec3d high{-HUGE_VAL, -HUGE_VAL, -HUGE_VAL};

  void add(Vec3d p, double radius = 0) {
    low = {std::min(low.x, p.x - radius), std::min(low.y, p.y - radius),
           std::min(low.z, p.z - radius)};
    high = {std::max(high.x, p.x + radius), std::max(high.y, p.y + radius),
            std::max(high.z, p.z + radius)};
  }
  Vec3d center() const { return (low + high) * 0.5; }
  double diagonal() const { return length(high - low); }
};

}  // namespace spherelab
