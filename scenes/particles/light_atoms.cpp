#include "scenes/particles/light_atoms.h"

#include <algorithm>

namespace spherelab {
namespace {

/// In Å. No metal comes so near to another atom, and only the sites of polarisable models nearer.
bool has_short_bond(const Particles& particles, std::size_t index,
                    const std::vector<std::string>& symbols) {
  constexpr std::size_t kNearby = 256;  // Bonded atoms stand close together in a file.
  const std::vector<Sphere>& atoms = particles.spheres;
  for (std::size_t i = index - std::min(index, kNearby);
       i < std::min(index + kNearby, atoms.size()); ++i) {
    const std::string& symbol = symbols[particles.topology.types.indices[i]];
    const double longest = symbol.empty() ? 0 : symbol == "H" || symbol == "D" ? 1.2 : 1.57;
    const double distance = length(widen(atoms[i].center) - widen(atoms[index].center));
    if (distance > 0.7 && distance < longest) return true;
  }
  return false;
}

}  // namespace

bool may_be_light(std::string_view letters) {
  const std::string lower = lower_case(letters);
  return lower.size() == 2 && lower.find_first_of("hcnops") == 0 && lower != "cl" &&
         lower != "se" && lower != "si";
}

void correct_by_bonds(std::vector<std::string>& symbols, const Particles& particles,
                      Reading& reading, const std::function<bool(std::size_t)>& is_guessed) {
  constexpr int kMostTries = 8;  // A box's edge may have parted an atom from its neighbours.
  const Labels& labels = particles.topology.types;
  std::vector<int> tries(symbols.size());
  for (std::size_t k = 0; k < symbols.size(); ++k) {
    if (!may_be_light(symbols[k]) || !is_guessed(k)) continue;
    const auto [known, is_new] = reading.is_light.try_emplace(labels.names[k], false);
    if (is_new) tries[k] = kMostTries;
    if (known->second) symbols[k].resize(1);
  }
  if (std::ranges::count(tries, kMostTries) == 0) return;
  for (std::size_t i = 0; i < labels.indices.size(); ++i) {
    const std::uint32_t k = labels.indices[i];
    if (tries[k] == 0) continue;
    --tries[k];
    if (!has_short_bond(particles, i, symbols)) continue;
    symbols[k].resize(1);
    reading.is_light[labels.names[k]] = true;
  }
}

}  // namespace spherelab
