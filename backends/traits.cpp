#include "backends/traits.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace spherelab {
namespace {

std::string pipeline_name(std::string_view integrator, const SceneTraits& traits) {
  using enum kernel::Feature;
  const char* const index = traits.has(kGrid) ? "grid" : traits.has(kTree) ? "tree" : "loose";
  return fmt::format("{}_{}", integrator, index);
}

}  // namespace

std::optional<std::string> SceneTraits::pipeline() const {
  using enum kernel::Feature;
  if (has(kSketch)) return "sketch";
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
  for (const Sphere& sphere : std::span(known.spheres, baked)) {
    spheres += fmt::format(" \\\n    {{{{{:a}f, {:a}f, {:a}f}}, {:a}f}},", sphere.center.x,
                           sphere.center.y, sphere.center.z, sphere.radius);
  }
  return fmt::format("#define SPHERELAB_TRAITS {:#x}, {}, {:#x}, {}, {}, {}, {{{}}}, {{{}}}\n",
                     known.features, known.loose_count, known.giants, known.is_tiny,
                     known.has_one_light, known.light_slot,
                     fmt::join(std::span(known.indices, baked), ", "), spheres);
}

bool SceneTraits::operator==(const SceneTraits& other) const {
  return definition() == other.definition();
}

SceneTraits traits_of(const World& world, const Shot& shot) {
  using enum kernel::Feature;
  const kernel::Geometry& geometry = world.view().geometry;
  const bool is_tiny = geometry.index_kind == kernel::IndexKind::kNone;
  const auto shows = [&](Integrator integrator) {
    return shot.aov == kernel::Aov::kColor && shot.integrator == integrator;
  };
  const bool is_sketch = shows(Integrator::kWhitted) && !is_jittered(shot) && is_tiny;
  const kernel::LooseSpheres& loose = geometry.loose;
  kernel::Traits known{};
  known.features = world.material_features();
  known.loose_count = loose.count;
  known.giants = loose.giants;
  for (const auto& [feature, is_needed] :
       {std::pair(kWhitted, shows(Integrator::kWhitted) && !is_sketch),
        {kPath, shows(Integrator::kPath)},
        {kAmbientOcclusion, shows(Integrator::kAmbientOcclusion)},
        {kStudio, shows(Integrator::kStudio)},
        {kAov, shot.aov != kernel::Aov::kColor},
        {kSketch, is_sketch},
        {kLens, shot.camera.lens_radius > 0},
        {kOrthographic, shot.camera.ortho},
        {kSky, shot.background.kind != BackgroundKind::kColor},
        {kTransparency, shot.background.kind == BackgroundKind::kTransparent},
        {kOverlaps, loose.overlapping != 0},
        {kGrid, geometry.index_kind == kernel::IndexKind::kGrid},
        {kTree, geometry.tree.entries != nullptr},
        {kCrowd, geometry.sphere_count > kMostCachedSpheres}}) {
    if (is_needed) known.features |= bit_of(feature);
  }
  known.is_tiny = is_tiny;
  if (!known.is_tiny) return {known};

  std::copy_n(loose.indices, loose.count, known.indices);
  std::copy_n(loose.spheres, loose.count, known.spheres);
  if (const auto light = world.sole_light()) {
    known.has_one_light = true;
    known.light_slot = static_cast<std::uint32_t>(
        std::find(known.indices, known.indices + loose.count, *light) - known.indices);
  }
  return {known};
}

bool is_jittered(const Shot& shot) {
  return shot.integrator != Integrator::kWhitted || shot.samples > 1;
}

}  // namespace spherelab
