#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "scenes/particles/particles.h"

namespace spherelab {

struct BondSearch {
  /// Whether particles on opposite sides of the periodic cell may be bonded. Such a bond is for
  /// mending a molecule, and cannot be drawn.
  bool crosses_cell = false;

  /// The symbol for each of the particles' types, or an empty one. By default the file's.
  std::span<const std::string_view> elements = {};

  /// For each particle, where they are no atoms. By default the file's, or else half the typical
  /// distance to a neighbour.
  std::span<const float> radii = {};
};

struct Bonds {
  std::vector<Bond> pairs;  ///< Each once, with the lower index first.
  std::size_t crowded = 0;  ///< Particles in such a heap that their neighbours were not sought.
};

/// The bonds that the file lists, and unless those are all, the ones that distances suggest: from
/// covalent radii among atoms, and else between particles that nearly touch. It takes linear time,
/// and gives the same on any number of threads.
Bonds bonds_of(const Particles& particles, const BondSearch& search = {});

}  // namespace spherelab
