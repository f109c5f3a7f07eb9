#include "scenes/load/subject.h"

#include <fmt/format.h>

#include <algorithm>

namespace spherelab {

Subject::Subject(const Scene& scene)
    : scene_(scene),
      particles_(scene.spheres.size() - std::min(scene.outline_spheres, scene.spheres.size())) {
  const std::span spheres = std::span(scene.spheres).first(particles_);
  bulk_ = bulk_of(spheres);
  // Not the median: in a small scene the walls may well be the majority.
  largest_ = 50 * typical_radius(spheres, 0.25);

  std::size_t lamps = 0;
  if (std::ranges::any_of(scene.materials, kernel::emits)) {
    for (std::size_t i = 0; i < particles_; ++i) lamps += is_lamp(i) ? 1U : 0U;
  }
  constexpr std::size_t kFewLamps = 8;
  has_lamps_ = lamps > 0 && lamps <= std::max(kFewLamps, particles_ / 20);

  std::size_t strays = 0;
  std::vector<std::size_t> large;
  for (std::size_t i = 0; i < particles_; ++i) {
    const double radius = std::abs(spheres[i].radius);
    if (has_lamps_ && is_lamp(i)) continue;
    if (bulk_.is_stray(spheres[i])) {
      ++strays;
    } else if (radius > largest_) {
      large.push_back(i);
    } else {
      core_.add(widen(spheres[i].center), radius);
    }
  }
  if (core_.low.x > core_.high.x) {
    // Lamps are all that there is to see.
    has_lamps_ = false;
    for (const Sphere& sphere : spheres) {
      if (std::abs(sphere.radius) <= largest_)
        core_.add(widen(sphere.center), std::abs(sphere.radius));
    }
  }
  largest_ = std::max(largest_, 4 * core_.diagonal());

  if (strays > 0)
    notes_.push_back(fmt::format(
        "the framing leaves out {} sphere(s) far from the rest; --eye and --target set the camera",
        strays));
  for (const std::size_t i : large) {
    if (!is_backdrop(spheres[i]) || !floor_normal(spheres[i])) continue;
    up_ = floor_normal(spheres[i]);
    if (scene.is_all_data)
      notes_.push_back(
          fmt::format("took the sphere of radius {} as a floor, and framed what is on it; --eye "
                      "and --target set the camera",
                      spheres[i].radius));
    break;
  }
}

/// People put a floor straight below, with its top near the origin.
std::optional<Vec3d> Subject::floor_normal(const Sphere& sphere) const {
  const Vec3d center = widen(sphere.center);
  const double radius = std::abs(sphere.radius);
  for (const Vec3d up : {Vec3d{0, 1, 0}, Vec3d{0, 0, 1}}) {
    const bool is_below = dot(normalize(core_.center() - center), up) > 0.99;
    if (is_below && std::abs(dot(center, up) + radius) < radius / 10) return up;
  }
  return std::nullopt;
}

bool Subject::is_backdrop(const Sphere& sphere) const {
  const double radius = std::abs(sphere.radius);
  if (radius <= largest_) return false;
  const bool encloses =
      length(core_.center() - widen(sphere.center)) + core_.diagonal() / 2 < radius;
  return !scene_.is_all_data || encloses || floor_normal(sphere);
}

bool Subject::includes(std::size_t index) const {
  if (index >= particles_) return true;
  const Sphere& sphere = scene_.spheres[index];
  if (bulk_.is_stray(sphere) || is_backdrop(sphere)) return false;
  // A lamp among the others is part of the picture.
  return !has_lamps_ || !is_lamp(index) ||
         length(widen(sphere.center) - core_.center()) + std::abs(sphere.radius) <
             2 * core_.diagonal();
}

Bounds Subject::bounds() const {
  Bounds box;
  for_each([&](Vec3d center, double radius) { box.add(center, radius); });
  return box;
}

}  // namespace spherelab
