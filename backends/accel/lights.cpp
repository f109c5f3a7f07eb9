#include "backends/accel/lights.h"

#include <algorithm>
#include <cstdint>
#include <optional>

#include "backends/accel/hierarchy.h"

namespace spherelab {
namespace {

double brightness(const Material& material) { return dot(widen(material.emission), {1, 1, 1}); }

/// The largest opaque spheres.
std::vector<std::uint32_t> walls_of(const Scene& scene) {
  constexpr std::size_t kMostWalls = 16;
  const auto is_larger = [&](std::uint32_t a, std::uint32_t b) {
    return std::abs(scene.spheres[a].radius) > std::abs(scene.spheres[b].radius);
  };
  std::vector<std::uint32_t> walls;
  for (std::uint32_t i = 0; i < scene.spheres.size(); ++i) {
    if (walls.size() == kMostWalls && !is_larger(i, walls.back())) continue;
    if (is_glass(scene.materials[scene.surfaces[i].material])) continue;
    walls.insert(std::upper_bound(walls.begin(), walls.end(), i, is_larger), i);
    if (walls.size() > kMostWalls) walls.pop_back();
  }
  return walls;
}

/// The smaller of the two caps into which `wall` cuts `lamp`, if it is worth aiming at.
std::optional<kernel::Cap> cap_of(const Sphere& lamp, const Sphere& wall) {
  constexpr double kLowest = 0x1p-16;  // A float cannot place points on a flatter one.
  constexpr double kHighest = 0.5;
  const Vec3d to_wall = widen(wall.center) - widen(lamp.center);
  const double apart = length(to_wall);
  const double size = std::abs(lamp.radius);
  const double wall_size = std::abs(wall.radius);
  const double cosine =
      ((apart - wall_size) * (apart + wall_size) + size * size) / (2 * apart * size);
  const double height = 1 - std::abs(cosine);
  if (!(height > kLowest && height < kHighest)) return std::nullopt;
  const double side = cosine > 0 ? 1 : -1;
  return kernel::Cap{{wall.center, static_cast<float>(-side * wall_size)},
                     narrow(to_wall * (side / apart)),
                     static_cast<float>(height)};
}

void find_caps(const Scene& scene, std::vector<kernel::Light>& lights) {
  for (const std::uint32_t wall : walls_of(scene)) {
    for (kernel::Light& light : lights) {
      if (light.wall != kernel::kNoSphere) continue;
      if (const auto cap = cap_of(scene.spheres[light.sphere], scene.spheres[wall])) {
        light.wall = wall;
        light.cap = *cap;
      }
    }
  }
}

void grow_tree(const Hierarchy& hierarchy, Lighting& lighting) {
  const auto link_to = [&](std::size_t index) {
    const Hierarchy::Node& node = hierarchy.nodes[index];
    return node.count == 1 ? kernel::LampCluster::kLeaf + hierarchy.order[node.first]
                           : node.first + hierarchy.nodes[index + 1].count;
  };
  const auto cluster_at = [&](std::size_t index) {
    const Hierarchy::Node& node = hierarchy.nodes[index];
    return kernel::LampCluster{narrow(node.bounds.center()),
                               static_cast<float>(node.weight / hierarchy.nodes[0].weight),
                               narrow((node.bounds.high - node.bounds.low) * 0.5), link_to(index)};
  };
  lighting.tree = {nullptr, link_to(0), hierarchy.origin};
  lighting.forks.resize(lighting.lights.size());
  for (std::size_t i = 0; i < hierarchy.nodes.size(); ++i) {
    if (const Hierarchy::Node& node = hierarchy.nodes[i]; node.count == 1) {
      lighting.lights[hierarchy.order[node.first]].rank = node.first;
    } else {
      lighting.forks[link_to(i)] = {cluster_at(i + 1),
                                    cluster_at(i + 1 + hierarchy.nodes[i + 1].nodes())};
    }
  }
}

}  // namespace

Lighting lighting_of(const Scene& scene) {
  Lighting lighting{{}, scene.materials};
  const std::vector<std::uint32_t> emitters = visible_spheres(scene, kernel::emits);
  if (emitters.empty()) return lighting;
  std::vector<Hierarchy::Item> lamps;
  double total = 0;
  for (const std::uint32_t index : emitters) {
    const Sphere& sphere = scene.spheres[index];
    const double radius = sphere.radius;
    lamps.push_back(
        {sphere, brightness(scene.materials[scene.surfaces[index].material]) * radius * radius});
    total += lamps.back().weight;
  }

  double so_far = 0;
  for (std::size_t i = 0; i < emitters.size(); ++i) {
    so_far += lamps[i].weight;
    lighting.lights.push_back(
        {emitters[i], static_cast<std::uint32_t>(so_far / total * UINT32_MAX)});
  }
  for (Material& material : lighting.materials)
    material.light_density = static_cast<float>(brightness(material) / total);
  find_caps(scene, lighting.lights);
  grow_tree(Hierarchy(lamps), lighting);
  return lighting;
}

}  // namespace spherelab
