#pragma once

#include <cstdint>
#include <string>

#include "scenes/particles/particles.h"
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

/// Atoms that follow each other are of one residue if they agree in those of these that a file has.
constexpr std::array<std::string_view, 3> kResidueColumns{"resid", "residue", "chain"};

/// Whether two particles have the same value, which they do in a column that is null.
bool agree_in(const Property* column, std::size_t a, std::size_t b);

}  // namespace spherelab
