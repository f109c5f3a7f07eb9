#pragma once

#include <string_view>

#include "scenes/particles/particles.h"
#include "scenes/particles/reading.h"

namespace spherelab {

/// What a file of biomolecules says that an atom is. A file has few different ones, so its reader
/// stores each atom's as a type label, and they are worked out once each at the end.
struct AtomKind {
  std::string_view residue;
  std::string_view name;
  std::string_view element;       ///< May be empty, or nonsense.
  bool name_is_indented = false;  ///< PDB's way to say that the element has one letter.
};

bool is_water_residue(std::string_view residue);

using KindOfLabel = AtomKind (*)(std::string_view label);

/// Replaces the type labels of `particles` with elements, or with the names of coarse-grained
/// beads, and marks the water.
void interpret_atoms(Particles& particles, KindOfLabel kind_of, std::string_view file,
                     Reading& reading);

}  // namespace spherelab
