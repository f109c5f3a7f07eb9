#include "scenes/particles/listed_bonds.h"

#include <algorithm>
#include <cmath>

namespace spherelab {

AtomNumbers::AtomNumbers(std::span<const double> numbers) {
  for (std::uint32_t i = 0; i < numbers.size(); ++i) {
    if (!std::isnan(numbers[i])) sorted_.emplace_back(numbers[i], i);
  }
  std::sort(sorted_.begin(), sorted_.end());
}

std::optional<std::uint32_t> AtomNumbers::index_of(double number) const {
  const auto found = std::lower_bound(sorted_.begin(), sorted_.end(), std::pair(number, 0U));
  const auto has_it = [&](auto entry) { return entry != sorted_.end() && entry->first == number; };
  return has_it(found) && !has_it(found + 1) ? std::optional(found->second) : std::nullopt;
}

void set_bonds(Topology& topology, std::vector<Bond> bonds, BondList list) {
  std::erase_if(bonds, [](const Bond& bond) { return bond[0] == bond[1]; });
  for (Bond& bond : bonds) {
    if (bond[0] > bond[1]) std::swap(bond[0], bond[1]);
  }
  std::sort(bonds.begin(), bonds.end());
  bonds.erase(std::unique(bonds.begin(), bonds.end()), bonds.end());
  topology.bond_list = bonds.empty() ? BondList::kNone : list;
  topology.bonds = std::move(bonds);
}

}  // namespace spherelab
