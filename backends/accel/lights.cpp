#include "backends/accel/lights.h"

#include <algorithm>
#include <cstdint>
#include <map>
#include <tuple>

namespace spherelab {
namespace {

double brightness(const Material& material) { return dot(widen(material.emission), {1, 1, 1}); }

/// The spheres that emit, in order, but for those that an earlier twin hides.
std::vector<std::uint32_t> visible_emitters(const Scene& scene) {
  const auto surface_of = [&](std::uint32_t index) {
    const Sphere& sphere = scene.spheres[index];
    return std::tuple(sphere.center.x, sphere.center.y, sphere.center.z, std::abs(sphere.radius));
  };
  std::map<decltype(surface_of(0)), std::uint32_t> first_emitter;
  for (std::uint32_t i = 0; i < scene.spheres.size(); ++i) {
    if (emits(scene.materials[scene.surfaces[i].material])) first_emitter.emplace(surface_of(i), i);
  }
  std::vector<std::uint32_t> visible;
  for (std::uint32_t i = 0; !first_emitter.empty(); ++i) {
    const auto found = first_emitter.find(surface_of(i));
    if (found == first_emitter.end()) continue;
    if (found->second == i) visible.push_back(i);
    first_emitter.erase(found);
  }
  return visible;
}

}  // namespace

Lighting lighting_of(const Scene& scene) {
  Lighting lighting{{}, scene.materials};
  if (std::ranges::none_of(scene.materials, kernel::emits)) return lighting;
  const auto power_of = [&](std::uint32_t sphere) {
    const double radius = scene.spheres[sphere].radius;
    return brightness(scene.materials[scene.surfaces[sphere].material]) * radius * radius;
  };

  // A CDF of power, over the 32-bit random numbers.
  const std::vector<std::uint32_t> emitters = visible_emitters(scene);
  double total = 0;
  for (const std::uint32_t sphere : emitters) total += power_of(sphere);
  double so_far = 0;
  for (const std::uint32_t sphere : emitters) {
    so_far += power_of(sphere);
    lighting.lights.push_back({sphere, static_cast<std::uint32_t>(so_far / total * UINT32_MAX)});
  }
  for (Material& material : lighting.materials) {
    if (total > 0) material.light_density = static_cast<float>(brightness(material) / total);
  }
  return lighting;
}

}  // namespace spherelab
