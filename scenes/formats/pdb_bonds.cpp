#include "scenes/formats/pdb_bonds.h"

#include <algorithm>

#include "scenes/formats/fixed_fields.h"
#include "scenes/particles/listed_bonds.h"

namespace spherelab {

bool is_conect(std::string_view line) { return starts_in_any_case(line, "CONECT"); }

void add_conect(std::string_view line, SerialPairs& pairs) {
  // Old entries have hydrogen bonds after the fourth partner.
  constexpr std::size_t kWidth = 5, kFirst = 6, kEnd = 31;
  const auto atom = serial_number(field(line, kFirst, kWidth));
  for (std::size_t start = kFirst + kWidth; atom && start < kEnd; start += kWidth) {
    if (const auto partner = serial_number(field(line, start, kWidth)))
      pairs.push_back({*atom, *partner});
  }
}

SerialPairs first_conects(LineReader& lines) {
  const Bookmark here = lines.tell();
  lines.seek({});
  SerialPairs pairs;
  try {
    while (!lines.next_runs(SIZE_MAX, is_conect, "CONECT").empty()) {
    }
    for (auto line = lines.next(); line && is_conect(*line); line = lines.next())
      add_conect(*line, pairs);
  } catch (const CutShort&) {
    pairs.clear();  // The frame that the cut is in reports it.
  }
  lines.seek(here);
  return pairs;
}

void set_conect_bonds(Topology& topology, const SerialPairs& pairs,
                      std::span<const double> serials) {
  if (pairs.empty()) return;
  const AtomNumbers numbers(serials);
  std::vector<Bond> bonds;
  std::vector<bool> is_bonded(serials.size());
  for (const auto& pair : pairs) {
    const auto a = numbers.index_of(pair[0]), b = numbers.index_of(pair[1]);
    if (!a || !b || a == b) continue;
    bonds.push_back({*a, *b});
    is_bonded[*a] = true;
    is_bonded[*b] = true;
  }
  const bool covers_all = std::find(is_bonded.begin(), is_bonded.end(), false) == is_bonded.end();
  set_bonds(topology, std::move(bonds), covers_all ? BondList::kAll : BondList::kSome);
}

}  // namespace spherelab
