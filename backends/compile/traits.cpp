#include "backends/compile/traits.h"

#include <fmt/format.h>

#include <cmath>
#include <span>
#include <utility>

namespace spherelab {
namespace {

std::string pipeline_name(std::string_view integrator, const SceneTraits& traits) {
  using enum kernel::Feature;
  const char* const index = traits.is_figure()  ? "figure"
                            : traits.has(kGrid) ? "grid"
                            : traits.has(kTree) ? "tree"
                                                : "loose";
  return fmt::format("{}_{}", integrator, index);
}

/// Exact. Releases of fmt differ in the exponent that they give a zero.
std::string literal_of(float number) {
  if (number == 0) return std::signbit(number) ? "-0x0p+0f" : "0x0p+0f";
  return fmt::format("{:a}f", number);
}

}  // namespace

std::optional<std::string> SceneTraits::pipeline() const {
  using enum kernel::Feature;
  if (has(kSketch)) return "sketch";
  if (has(kPath) && is_figure()) return pipeline_name("path", *this);
  if (has(kPath) && (has(kEnvironment) || has(kRoughness) || has(kMedia))) return "path_complete";
  if (has(kPath) && has(kGrid) && !has(kLights)) return "skylit_grid";
  for (const auto& [feature, integrator] : {std::pair(kWhitted, "whitted"),
                                            {kPath, "path"},
                                            {kAmbientOcclusion, "ao"},
                                            {kStudio, "studio"},
                                            {kAov, "aov"}}) {
    if (has(feature)) return pipeline_name(integrator, *this);
  }
  return std::nullopt;
}

std::optional<std::string> SceneTraits::shaded_pipeline() const {
  const bool shows_light = pipeline() && !has(kernel::Feature::kAov);
  return shows_light ? pipeline_name("shader", *this) : pipeline();
}

std::string SceneTraits::definition() const {
  const std::size_t baked = known.is_tiny ? known.loose_count : 0;
  std::string spheres;
  for (const kernel::Sphere& sphere : std::span(known.spheres, baked)) {
    spheres += fmt::format(" \\\n    {{{{{}, {}, {}}}, {}}},", literal_of(sphere.center.x),
                           literal_of(sphere.center.y), literal_of(sphere.center.z),
                           literal_of(sphere.radius));
  }
  return fmt::format("#define SPHERELAB_TRAITS {:#x}, {}, {:#x}, {}, {}, {}, {{{}}}, {{{}}}\n",
                     known.features, known.loose_count, known.giants, known.is_tiny,
                     known.has_one_light, known.light_slot,
                     fmt::join(std::span(known.indices, baked), ", "), spheres);
}

bool SceneTraits::operator==(const SceneTraits& other) const {
  return definition() == other.definition();
}

}  // namespace spherelab
