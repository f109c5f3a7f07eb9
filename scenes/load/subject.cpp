#include "scenes/load/subject.h"

#include <fmt/format.h>

#include <algorithm>

namespace spherelab {

Subject::Subject(const Scene& scene, std::span<const Ball> passing)
    : scene_(scene), passing_(passing) {
  const std::span spheres(scene.spheres);
  const std::size_t second = std::min(scene.second_frame, spheres.size());
  bulks_ = {bulk_of(spheres.first(second)), bulk_of(spheres.subspan(second))};
  // Not the median: in a small scene the walls may well be the majority.
  small_ = typical_radius(spheres, 0.25);
  largest_ = 50 * small_;

  const std::size_t most_lamps = std::max<std::size_t>(8, spheres.size() / 20);
  std::vector<std::size_t> lamps;
  const bool any_emits = std::ranges::any_of(scene.materials, kernel::emits);
  for (std::size_t i = 0; any_emits && i < spheres.size() && lamps.size() <= most_lamps; ++i) {
    if (is_lamp(i)) lamps.push_back(i);
  }
  has_lamps_ = !lamps.empty() && lamps.size() <= most_lamps;

  std::size_t strays = 0;
  std::vector<std::size_t> large;
  for (std::size_t i = 0; i < spheres.size(); ++i) {
    const double radius = std::abs(spheres[i].radius);
    if (has_lamps_ && is_lamp(i)) continue;
    if (is_stray(i)) {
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
  for (const std::size_t i : large) {
    if (!up_ && is_backdrop(spheres[i])) up_ = floor_normal(spheres[i]);
  }
  is_whole_scene_ = strays == 0 && large.empty() && lamps.empty();
  explain(strays, lamps, large);
}

void Subject::explain(std::size_t strays, const std::vector<std::size_t>& lamps,
                      const std::vector<std::size_t>& large) {
  const auto say = [&](const std::string& text) {
    notes_.push_back(text + "; --eye and --target set the camera");
  };
  if (strays > 0) say(fmt::format("the framing leaves out {} sphere(s) far from the rest", strays));
  if (has_lamps_ && !std::ranges::all_of(lamps, [&](std::size_t i) { return includes(i); }))
    say("the framing leaves out lamps that are far from the rest");
  const auto huge = std::ranges::find_if(
      large, [&](std::size_t i) { return std::abs(scene_.spheres[i].radius) > largest_; });
  if (!scene_.is_all_data || huge == large.end()) return;
  say(fmt::format("took the sphere of radius {} as {}", scene_.spheres[*huge].radius,
                  includes(*huge) ? "a grain, beside which the others are small"
                                  : "a floor or a wall, and framed the others"));
}

std::optional<Vec3d> Subject::floor_normal(const Sphere& sphere) const {
  for (const Vec3d up : {Vec3d{0, 1, 0}, Vec3d{0, 0, 1}}) {
    if (dot(normalize(core_.center() - widen(sphere.center)), up) > 0.95) return up;
  }
  return std::nullopt;
}

bool Subject::is_backdrop(const Sphere& sphere) const {
  const double radius = std::abs(sphere.radius);
  if (radius <= largest_) return false;
  if (!scene_.is_all_data || radius > 500 * small_) return true;
  if (length(core_.center() - widen(sphere.center)) + core_.diagonal() / 2 < radius) return true;
  // People put a floor straight below, with its top near the origin.
  const auto up = floor_normal(sphere);
  return up && radius > 150 * small_ &&
         std::abs(dot(widen(sphere.center), *up) + radius) < radius / 10;
}

bool Subject::includes(std::size_t index) const {
  const Sphere& sphere = scene_.spheres[index];
  if (is_stray(index) || is_backdrop(sphere)) return false;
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
