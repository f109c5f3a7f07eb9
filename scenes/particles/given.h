#pragma once

#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "scenes/particles/particles.h"
#include "scenes/particles/reading.h"

namespace spherelab {

/// What a program says of particles, in place of a file or over one. Its numbers have been checked,
/// but not its counts. An empty list says nothing.
struct GivenParticles {
  std::optional<std::vector<Vec3>> centers;
  double rounding = 0;  ///< As in Particles.

  // One for each particle, or one for all:
  std::vector<float> radii;
  std::vector<Vec3> colors;
  std::vector<std::uint32_t> material_indices;

  std::vector<Material> materials;
  Labels types;
  std::vector<Property> columns;
  std::optional<std::vector<Bond>> bonds;
  BondList bond_list = BondList::kAll;
  std::optional<Cell> cell;

  /// Adds from `earlier` what this does not say.
  void fill_from(const GivenParticles& earlier);

  /// Whether it could change what the first frame decides for a style.
  bool bears_on_defaults() const;
};

std::vector<Vec3> centers_of(std::span<const Sphere> spheres);

/// These throw an InputError if the counts do not agree. `name` is for notes.
Particles particles_of(const GivenParticles& given, std::string_view name, Reading& reading);
void amend(Particles& frame, const GivenParticles& given, std::string_view name, Reading& reading);

}  // namespace spherelab
