#pragma once

#include "scenes/formats/cif_document.h"
#include "scenes/particles/particles.h"

namespace spherelab {

/// From the lines of REMARK 350, which gemmi reads.
std::vector<BiologicalAssembly> assemblies_in_remarks(const std::string& remarks);

/// Those of mmCIF's tags that say how assemblies are made.
constexpr std::array<const char*, 2> kAssemblyTags{"_pdbx_struct_assembly_gen.",
                                                   "_pdbx_struct_oper_list."};

/// Throws an InputError if they are broken.
std::vector<BiologicalAssembly> assemblies_in(const CifBlock& block);

}  // namespace spherelab
