#include "scenes/checked.h"

#include <array>
#include <cmath>

#include "scenes/input_error.h"
#include "scenes/limits.h"
#include "scenes/text/names.h"

namespace spherelab {
namespace {

Vec3d checked_components(std::string_view name, Vec3d value, double low, double high) {
  for (const double part : {value.x, value.y, value.z}) checked_range(name, part, low, high);
  return value;
}

}  // namespace

double checked_range(std::string_view name, double value, double low, double high) {
  if (!std::isfinite(value)) throw InputError("{} must be a finite number, not {}", name, value);
  if (value < low || value > high) {
    throw InputError("{} must be from {:.10g} to {:.10g}, not {}", name, low, high, value);
  }
  return value;
}

float checked_coordinate(std::string_view name, double coordinate) {
  return static_cast<float>(
      checked_range(name, coordinate, -limits::kLargestLength, limits::kLargestLength));
}

Vec3d checked_position(std::string_view name, Vec3d position) {
  return checked_components(name, position, -limits::kLargestLength, limits::kLargestLength);
}

float checked_radius(double radius) {
  if (radius == 0) throw InputError("radius must not be zero");
  checked_range(radius < 0 ? "the size of a negative radius" : "radius", std::abs(radius),
                limits::kSmallestRadius, limits::kLargestLength);
  return static_cast<float>(radius);
}

Vec3 checked_color(Vec3d color) { return narrow(checked_components("color", color, 0, 1)); }

Vec3 checked_radiance(std::string_view name, Vec3d radiance) {
  return narrow(checked_components(name, radiance, 0, kernel::kLargestFloat));
}

float checked_fraction(std::string_view name, double fraction) {
  return static_cast<float>(checked_range(name, fraction, 0, 1));
}

float checked_ior(double ior) { return static_cast<float>(checked_range("ior", ior, 0.01, 100)); }

MaterialKind parse_material_kind(std::string_view name) {
  constexpr Names<MaterialKind, 3> kKinds{"material type", {"diffuse", "metal", "glass"}};
  return kKinds.parse(name);
}

}  // namespace spherelab
