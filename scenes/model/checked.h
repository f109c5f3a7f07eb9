#pragma once

#include <cmath>
#include <string_view>

#include "scenes/model/scene.h"
#include "support/limits.h"
#include "support/text/names.h"
#include "support/text/numbers.h"

// The ranges of a scene's numbers, for every reader. Each returns its argument as the scene
// stores it, or throws an InputError that names the quantity.

namespace spherelab {

[[noreturn]] void refuse_radius(double radius);

// These two run for every particle of every frame, so they are inline.

inline float checked_radius(double radius) {
  const double size = std::abs(radius);
  if (!(size >= limits::kSmallestRadius && size <= limits::kLargestLength)) refuse_radius(radius);
  return static_cast<float>(radius);
}

inline Vec3 checked_color(Vec3d color) {
  for (const double part : {color.x, color.y, color.z}) checked_range("color", part, 0, 1);
  return narrow(color);
}

float checked_coordinate(std::string_view name, double coordinate);
Vec3d checked_position(std::string_view name, Vec3d position);
Vec3 checked_radiance(std::string_view name, Vec3d radiance);
float checked_fraction(std::string_view name, double fraction);
/// The linear colour for sRGB from 0 to `white`, to 8 bits.
Vec3 checked_srgb(Vec3d color, double white);
float checked_ior(double ior);

/// A note for `file`, if storing centres as floats, which moved one by `rounding`, would show.
std::optional<std::string> rounding_note(std::string_view file, double rounding, double radius);

/// All of the above, for a sphere that did not come through a reader.
void check_sphere(const Sphere& sphere, Vec3 color, const Material& material);

inline constexpr Names<MaterialKind, 3> kMaterialKindNames{"material type",
                                                           {"diffuse", "metal", "glass"}};

}  // namespace spherelab
