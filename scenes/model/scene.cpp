#include "scenes/model/scene.h"

#include <algorithm>

#include "support/host_memory.h"
#include "support/input_error.h"
#include "support/limits.h"

namespace spherelab {
namespace {

void check_sphere_count(std::size_t count) {
  if (count > limits::kSpheres)
    throw InputError("a scene holds at most {} spheres", limits::kSpheres);
}

}  // namespace

std::uint32_t Scene::add_material(const Material& material) {
  materials.push_back(material);
  return static_cast<std::uint32_t>(materials.size() - 1);
}

void Scene::add_sphere(const Sphere& sphere, const Surface& surface) {
  check_sphere_count(spheres.size() + 1);
  spheres.push_back(sphere);
  surfaces.push_back(surface);
}

void Scene::add_capsule(const Capsule& capsule, const Surface& surface) {
  if (is_glass(materials.at(surface.material))) throw InputError("a capsule cannot be glass");
  capsules.push_back(capsule);
  capsule_surfaces.push_back(surface);
}

void Scene::grow(std::size_t count) {
  const std::size_t first = spheres.size();
  check_sphere_count(first + count);
  reserve(first + count);
  spheres.resize(first + count);
  surfaces.resize(first + count);
}

void Scene::reserve(std::size_t count) {
  if (count <= spheres.capacity() && count <= surfaces.capacity()) return;

  // Whatever traces them needs room as well, and checks for itself.
  require_host_bytes(count * (sizeof(Sphere) + sizeof(Surface)), fmt::format("{} spheres", count));
  // File after file may add to a scene, and must not move it every time.
  count = std::max(count, 2 * spheres.size());
  spheres.reserve(count);
  surfaces.reserve(count);
}

void Scene::append(const Scene& other) {
  const auto first_material = static_cast<std::uint32_t>(materials.size());
  materials.insert(materials.end(), other.materials.begin(), other.materials.end());
  const std::size_t first = spheres.size();
  check_sphere_count(first + other.spheres.size());
  spheres.insert(spheres.end(), other.spheres.begin(), other.spheres.end());
  surfaces.insert(surfaces.end(), other.surfaces.begin(), other.surfaces.end());
  for (std::size_t i = first; i < surfaces.size(); ++i) surfaces[i].material += first_material;
  capsules.insert(capsules.end(), other.capsules.begin(), other.capsules.end());
  for (const Surface& surface : other.capsule_surfaces)
    capsule_surfaces.push_back({surface.color, first_material + surface.material});
  bond_count += other.bond_count;
  for (const auto& [label, count] : other.type_counts) type_counts[label] += count;
  files.insert(files.end(), other.files.begin(), other.files.end());
  notes.insert(notes.end(), other.notes.begin(), other.notes.end());
}

}  // namespace spherelab
