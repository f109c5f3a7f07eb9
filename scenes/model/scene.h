#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "kernels/shade/material.h"
#include "kernels/trace/sphere.h"
#include "scenes/model/legend.h"
#include "scenes/model/settings.h"

namespace spherelab {

using kernel::Material;
using kernel::MaterialKind;
using kernel::Sphere;
using kernel::Surface;
using kernel::Vec3;

constexpr Vec3 kDefaultColor{0.8f, 0.8f, 0.8f};
constexpr float kDefaultIor = 1.5f;

constexpr Material diffuse(Vec3 emission = {}) {
  return {MaterialKind::kDiffuse, 0, kDefaultIor, 1, emission, 0};
}
constexpr Material metal(float fuzz = 0) {
  return {MaterialKind::kMetal, fuzz, kDefaultIor, 1, {}, 0};
}
constexpr Material glass(float ior = kDefaultIor, float transparency = 1) {
  return {MaterialKind::kGlass, 0, ior, transparency, {}, 0};
}

/// All the points within `radius` of the line from `start` to `end`.
struct Capsule {
  Vec3 start, end;
  float radius;
};

/// When a frame is, as far as its file says.
struct Moment {
  std::optional<double> time;
  std::string time_unit;  ///< Such as "ps"; empty if it is not known.
  std::optional<std::int64_t> step;
};

struct Scene {
  std::vector<Sphere> spheres;
  std::vector<Surface> surfaces;  ///< One for each sphere.
  std::vector<Capsule> capsules;
  std::vector<Surface> capsule_surfaces;  ///< One for each capsule.
  std::vector<Material> materials;
  std::map<std::string, std::size_t> type_counts;  ///< By the labels that a data file gave.
  std::size_t bond_count = 0;                      ///< Of those that are drawn.
  Moment moment;                                   ///< Of the first data file.
  bool is_in_angstroms = false;
  bool is_all_data = false;             ///< Then a large sphere is more likely a grain than a wall.
  std::size_t second_frame = SIZE_MAX;  ///< Where it begins, while both ends of a movie are framed.
  std::size_t outline_capsules = 0;     ///< The last ones, which draw cells.
  std::optional<Legend> legend;
  std::optional<Range> values;  ///< Of what is coloured, after Sequence::watch_values.
  Settings settings;
  Settings own_settings;           ///< As its files have them, before any flags.
  std::vector<std::string> files;  ///< Those that it was read from.
  std::vector<std::string> notes;  ///< Guesses that the user should hear about.

  /// Returns the index for a Surface to refer to.
  std::uint32_t add_material(const Material& material);
  void add_sphere(const Sphere& sphere, const Surface& surface);
  /// Throws an InputError for glass, since no ray can travel within a capsule.
  void add_capsule(const Capsule& capsule, const Surface& surface);

  /// Makes room for `count` spheres, or refuses a count that this machine cannot render.
  void reserve(std::size_t count);

  /// Adds `count` blank spheres for the caller to fill in.
  void grow(std::size_t count);

  /// Takes the primitives, types, files and notes of `other`, but not its settings or legend.
  void append(const Scene& other);
};

}  // namespace spherelab
