#pragma once

#include <cstdint>
#include <string>

#include "support/text/names.h"

namespace spherelab {

/// Water counts as a ligand here, because the readers mark it.
enum class ResidueKind : std::uint8_t { kProtein, kNucleic, kIon, kLigand, kNone };

inline constexpr Names<ResidueKind, 4> kResidueKindNames{"kind of residue",
                                                         {"protein", "nucleic", "ion", "ligand"}};

/// By its name in the PDB, or in the AMBER, CHARMM and GROMOS force fields.
ResidueKind kind_of_residue(const std::string& name);

/// The kind of chain in whose backbone an atom of this name would be.
ResidueKind backbone_with_atom(const std::string& name);

}  // namespace spherelab
