#include "scenes/model/checked.h"

#include <cmath>

#include "support/input_error.h"
#include "support/limits.h"

namespace spherelab {
namespace {

Vec3d checked_components(std::string_view name, Vec3d value, double low, double high) {
  for (const double part : {value.x, value.y, value.z}) checked_range(name, part, low, high);
  return value;
}

}  // namespace

float checked_coordinate(std::string_view name, double coordinate) {
  return static_cast<float>(
      checked_range(name, coordinate, -limits::kLargestLength, limits::kLargestLength));
}

Vec3d checked_position(std::string_view name, Vec3d position) {
  return checked_components(name, position, -limits::kLargestLength, limits::kLargestLength);
}

void refuse_radius(double radius) {
  if (radius == 0) throw InputError("radius must not be zero");
  refuse_range(radius < 0 ? "the size of a negative radius" : "radius", std::abs(radius),
               limits::kSmallestRadius, limits::kLargestLength);
}

Vec3 checked_radiance(std::string_view name, Vec3d radiance) {
  return narrow(checked_components(name, radiance, 0, kernel::kLargestFloat));
}

float checked_fraction(std::string_view name, double fraction) {
  return static_cast<float>(checked_range(name, fraction, 0, 1));
}

float checked_ior(double ior) { return static_cast<float>(checked_range("ior", ior, 0.01, 100)); }

std::optional<std::string> rounding_note(std::string_view file, double rounding, double radius) {
  if (rounding <= radius / 10) return std::nullopt;
  return fmt::format(
      "{}: centres are stored as 32-bit floats, which moved some by {:.2g}; subtract a common "
      "offset to keep their digits",
      file, rounding);
}

void check_sphere(const Sphere& sphere, Vec3 color, const Material& material) {
  checked_position("center", widen(sphere.center));
  checked_radius(sphere.radius);
  checked_color(widen(color));
  checked_radiance("emission", widen(material.emission));
  checked_fraction("fuzz", material.fuzz);
  checked_fraction("roughness", material.roughness);
  checked_fraction("transparency", material.transparency);
  checked_ior(material.ior);
}

Vec3 checked_srgb(Vec3d color, double white) {
  static const auto kLinear = [] {
    std::array<float, 256> linear{};
    for (Srgb byte = 0; byte < linear.size(); ++byte) linear[byte] = linear_color(byte).z;
    return linear;
  }();
  const auto decoded = [&](double part) {
    return kLinear[static_cast<std::size_t>(
        std::lround(checked_range("color", part, 0, white) / white * 255))];
  };
  return {decoded(color.x), decoded(color.y), decoded(color.z)};
}

}  // namespace spherelab
