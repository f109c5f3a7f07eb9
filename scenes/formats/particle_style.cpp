#include "scenes/formats/particle_style.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "scenes/limits.h"
#include "scenes/statistics.h"

namespace spherelab {

Vec3 TypePalette::color_of(std::string_view label) {
  // Okabe and Ito's colours, which colour-blind readers can tell apart, as linear RGB.
  constexpr std::array<Vec3, 7> kColors{{{0.791f, 0.347f, 0},
                                         {0.093f, 0.456f, 0.815f},
                                         {0, 0.342f, 0.171f},
                                         {0.871f, 0.776f, 0.054f},
                                         {0, 0.168f, 0.445f},
                                         {0.665f, 0.112f, 0},
                                         {0.604f, 0.191f, 0.386f}}};
  if (const auto known = colors_.find(label); known != colors_.end()) return known->second;
  const Vec3 color = kColors[colors_.size() % kColors.size()];
  colors_.emplace(label, color);
  return color;
}

void size_from_spacing(Scene& scene, std::string_view file) {
  const auto spacing = typical_spacing(scene.spheres);
  const auto radius = static_cast<float>(
      std::clamp(spacing.value_or(1) / 2, limits::kSmallestRadius, limits::kLargestLength));
  for (Sphere& sphere : scene.spheres) sphere.radius = radius;
  scene.notes.push_back(fmt::format("{}: no radii, so all are {:.4g}{}", file, radius,
                                    spacing ? ", half the typical distance to a neighbour" : ""));
}

}  // namespace spherelab
