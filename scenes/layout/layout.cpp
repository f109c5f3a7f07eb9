#include "scenes/layout/layout.h"

#include <algorithm>

#include "scenes/statistics.h"

namespace spherelab {
namespace {

double brightness(const Material& material) { return dot(widen(material.emission), {1, 1, 1}); }

/// Shares the 2^32 tickets among the emitters, in the scene's order and by their power.
void list_lights(const Scene& scene, std::span<const Member> members, Layout& layout) {
  if (std::none_of(scene.materials.begin(), scene.materials.end(), kernel::emits)) return;
  const auto power_of = [&](std::uint32_t sphere) {
    const double radius = scene.spheres[sphere].radius;
    return brightness(scene.materials[scene.surfaces[sphere].material]) * radius * radius;
  };
  for (const Member& member : members) {
    if (power_of(member.index) > 0) layout.lights.push_back({member.index, 0});
  }
  std::sort(layout.lights.begin(), layout.lights.end(),
            [](const auto& a, const auto& b) { return a.sphere < b.sphere; });

  double total = 0;
  for (const kernel::Light& light : layout.lights) total += power_of(light.sphere);
  double so_far = 0;
  for (kernel::Light& light : layout.lights) {
    so_far += power_of(light.sphere);
    light.last_ticket = static_cast<std::uint32_t>(so_far / total * UINT32_MAX);
  }
  for (Material& material : layout.materials) {
    if (total > 0) material.light_density = static_cast<float>(brightness(material) / total);
  }
}

}  // namespace

Layout lay_out(const Scene& scene) {
  Layout layout;
  layout.materials = scene.materials;
  std::vector<Member> members = distinct_members(scene.spheres);
  list_lights(scene, members, layout);
  for (const Member& member : take_loose(members)) {
    layout.loose.push_back({scene.spheres[member.index], {}, member.index});
  }
  layout.tree = build_tree(members, typical_center(scene.spheres));
  return layout;
}

void pivot_on(kernel::Geometry& geometry, Vec3 eye) {
  geometry.pivot = eye;
  const std::span all(geometry.loose, geometry.loose_count);
  for (kernel::LooseSphere& loose : all) {
    const Vec3d center = widen(loose.sphere.center) - widen(eye);
    const double radius = loose.sphere.radius;
    loose.huge = {narrow(center), static_cast<float>(dot(center, center) - radius * radius)};
  }
  // From farther than about a sixteenth of its radius, the usual test is as precise as the view.
  const auto is_ordinary = [](const kernel::LooseSphere& loose) {
    return std::abs(loose.huge.power) > kernel::square(loose.sphere.radius) / 8;
  };
  geometry.first_huge =
      static_cast<std::uint32_t>(std::partition(all.begin(), all.end(), is_ordinary) - all.begin());
}

}  // namespace spherelab
