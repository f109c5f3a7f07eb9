#include <fmt/format.h>

#include <algorithm>
#include <gemmi/pdb.hpp>

#include "scenes/formats/assemblies.h"
#include "support/text/cells.h"
#include "support/text/lines.h"

namespace spherelab {
namespace {

/// gemmi reads the rows of a matrix by their columns, which a serial number of four digits shifts.
std::string with_matrices_aligned(std::string_view remarks) {
  std::string aligned;
  while (!remarks.empty()) {
    const std::string_view line = take_line(remarks);
    const std::vector<std::string> words = words_of(line);
    if (words.size() == 8 && words[2].starts_with("BIOMT")) {
      aligned += fmt::format("REMARK 350   {}   1{:>10.10}{:>10.10}{:>10.10}     {:>10.10}\n",
                             words[2], words[4], words[5], words[6], words[7]);
    } else {
      aligned.append(line).push_back('\n');
    }
  }
  return aligned;
}

}  // namespace

std::vector<BiologicalAssembly> assemblies_in_remarks(const std::string& remarks) {
  std::vector<BiologicalAssembly> assemblies;
  if (remarks.empty()) return assemblies;
  for (const gemmi::Assembly& read :
       gemmi::read_pdb_string(with_matrices_aligned(remarks), "").assemblies) {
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
