#pragma once

#include <span>
#include <vector>

#include "scenes/formats/cif_document.h"
#include "scenes/particles/particles.h"

namespace spherelab {

/// The covalent, disulfide and metal bonds of _struct_conn, between the atoms that have these
/// `rows` of _atom_site. Those to another cell or copy are left out.
std::vector<Bond> mmcif_bonds(const CifBlock& block, std::span<const std::uint32_t> rows);

}  // namespace spherelab
