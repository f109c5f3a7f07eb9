#pragma once

#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "scenes/particles/particles.h"

// Bonds as files list them: by the atoms' own numbers, in any order, and often twice.

namespace spherelab {

/// Finds an atom by its number in the file.
class AtomNumbers {
 public:
  /// NaN is no number.
  explicit AtomNumbers(std::span<const double> numbers);

  /// Nothing if no atom has it, or several do.
  std::optional<std::uint32_t> index_of(double number) const;

 private:
  std::vector<std::pair<double, std::uint32_t>> sorted_;
};

/// Keeps each once, in order, with the lower index first. A file with none lists none.
void set_bonds(Topology& topology, std::vector<Bond> bonds, BondList list);

}  // namespace spherelab
