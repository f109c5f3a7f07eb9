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
std::vector<Vec3d> sampled_centers(std::span<const Sphere> spheres, std::size_t most);

/// The distance from a centre to the nearest other one; nothing when all centres coincide.
std::optional<double> typical_spacing(std::span<const Sphere> spheres);

}  // namespace spherelab
