#include <algorithm>
#include <gemmi/pdb.hpp>

#include "scenes/formats/assemblies.h"

namespace spherelab {

std::vector<BiologicalAssembly> assemblies_in_remarks(const std::string& remarks) {
  std::vector<BiologicalAssembly> assemblies;
  if (remarks.empty()) return assemblies;
  for (const gemmi::Assembly& read : gemmi::read_pdb_string(remarks, "").assemblies) {
    BiologicalAssembly& assembly =
        assemblies.emplace_back(BiologicalAssembly{read.name, "chain", {}});
    for (const gemmi::Assembly::Gen& part : read.generators) {
      BiologicalAssembly::Generator& generator = assembly.generators.emplace_back();
      generator.chains = part.chains;
      // Old entries call a blank chain that.
      std::ranges::replace(generator.chains, std::string("NULL"), std::string());
      for (const gemmi::Assembly::Operator& each : part.operators) {
        const auto& [matrix, shift] = each.transform;
        const auto row = [rows = matrix](int i) {
          return Vec3d{rows[i][0], rows[i][1], rows[i][2]};
        };
        generator.transforms.push_back({{row(0), row(1), row(2)}, {shift.x, shift.y, shift.z}});
      }
    }
  }
  return assemblies;
}

}  // namespace spherelab
