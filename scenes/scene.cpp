#include "scenes/scene.h"

#include <unistd.h>

#include "kernels/trace/tree.h"
#include "scenes/input_error.h"
#include "scenes/limits.h"

namespace spherelab {

std::uint32_t Scene::add_material(const Material& material) {
  materials.push_back(material);
  return static_cast<std::uint32_t>(materials.size() - 1);
}

void Scene::add_sphere(const Sphere& sphere, const Surface& surface) {
  if (spheres.size() == limits::kSpheres) {
    throw InputError("a scene holds at most {} spheres", limits::kSpheres);
  }
  spheres.push_back(sphere);
  surfaces.push_back(surface);
}

void Scene::reserve(std::size_t count) {
  // Linux grants memory that it does not have and kills the process later, so ask first.
  constexpr double kBytesPerSphere = 2 * sizeof(Sphere) + sizeof(Surface) + sizeof(kernel::Node);
  const double needed = static_cast<double>(count) * kBytesPerSphere;
  const double installed =
      static_cast<double>(sysconf(_SC_PHYS_PAGES)) * static_cast<double>(sysconf(_SC_PAGE_SIZE));
  if (needed > installed) {
    throw InputError("{} spheres need {:.1f} GB of memory, and this machine has {:.1f} GB", count,
                     needed / 1e9, installed / 1e9);
  }
  spheres.reserve(count);
  surfaces.reserve(count);
}

void Scene::append(const Scene& other) {
  const auto first_material = static_cast<std::uint32_t>(materials.size());
  materials.insert(materials.end(), other.materials.begin(), other.materials.end());
  for (std::size_t i = 0; i < other.spheres.size(); ++i) {
    const Surface& surface = other.surfaces[i];
    add_sphere(other.spheres[i], {surface.color, first_material + surface.material});
  }
  for (const auto& [label, count] : other.type_counts) type_counts[label] += count;
  files.insert(files.end(), other.files.begin(), other.files.end());
  notes.insert(notes.end(), other.notes.begin(), other.notes.end());
}

}  // namespace spherelab
