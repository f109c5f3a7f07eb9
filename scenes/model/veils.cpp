#include "scenes/model/veils.h"

#include <algorithm>

namespace spherelab {

float least_opacity(const Scene& scene) {
  float least = 1;
  if (std::ranges::all_of(scene.materials, [](const Material& m) { return m.opacity == 1; }))
    return least;
  for (const auto* surfaces : {&scene.surfaces, &scene.capsule_surfaces}) {
    for (const Surface& surface : *surfaces)
      least = std::min(least, scene.materials[surface.material].opacity);
  }
  return least;
}

Unveiled unveiled(const Scene& scene) {
  const float faintest = least_opacity(scene);
  const auto stays = [&](const Surface& surface) {
    return scene.materials[surface.material].opacity > faintest;
  };
  Unveiled rest{};
  rest.scene.materials = scene.materials;
  const auto spheres = static_cast<std::uint32_t>(scene.spheres.size());
  for (std::uint32_t i = 0; i < spheres; ++i) {
    if (!stays(scene.surfaces[i])) continue;
    rest.scene.add_sphere(scene.spheres[i], scene.surfaces[i]);
    rest.indices.push_back(i);
  }
  for (std::uint32_t i = 0; i < scene.capsules.size(); ++i) {
    if (!stays(scene.capsule_surfaces[i])) continue;
    rest.scene.add_capsule(scene.capsules[i], scene.capsule_surfaces[i]);
    rest.indices.push_back(spheres + i);
    if (i + scene.outline_capsules >= scene.capsules.size()) ++rest.scene.outline_capsules;
  }
  return rest;
}

}  // namespace spherelab
