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
  Vec3d center;             ///< The median along each axis.
  double reach = HUGE_VAL;  ///< Of 19 in 20, or of all but one. Too few spheres have no end.

  /// So far out that a picture with it in view would show next to nothing.
  bool is_stray(const Sphere& sphere) const {
    const Vec3d offset = widen(sphere.center) - center;
    const double limit = 6 * reach + std::abs(sphere.radius);
    return dot(offset, offset) > limit * limit;
  }
};

Bulk bulk_of(std::span<const Sphere> spheres);

}  // namespace spherelab
