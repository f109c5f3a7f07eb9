#pragma once

#include <optional>
#include <span>
#include <vector>

#include "scenes/model/scene.h"

// Typical values of a set of spheres. They are medians over an even sample, so they are quick for
// any count and no outlier moves them.

namespace spherelab {

/// The one that this share of the radii is below; 1 when there are no spheres.
double typical_radius(std::span<const Sphere> spheres, double share = 0.5);

/// All of them, or else `most`.
std::vector<Sphere> sampled(std::span<const Sphere> spheres, std::size_t most);

/// The distance from a centre to the nearest other one; nothing when all centres coincide.
std::optional<double> typical_spacing(std::span<const Sphere> spheres);

/// Where nearly all the spheres are.
struct Bulk {
  Vec3d center;  ///< The median along each axis.
  double limit = HUGE_VAL;

  /// So far out that a picture with it in view would show next to nothing, of it or of the rest.
  bool is_stray(const Sphere& sphere) const {
    const Vec3d offset = widen(sphere.center) - center;
    const double radius = std::abs(sphere.radius);
    const double furthest = std::max(limit, 25 * radius) + radius;
    return dot(offset, offset) > furthest * furthest;
  }
};

Bulk bulk_of(std::span<const Sphere> spheres);

}  // namespace spherelab
