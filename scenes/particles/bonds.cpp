#include "scenes/particles/bonds.h"

#include <algorithm>

#include "scenes/model/statistics.h"
#include "scenes/particles/elements.h"
#include "scenes/particles/neighbors.h"
#include "scenes/particles/periodic_box.h"
#include "support/parallel.h"

namespace spherelab {
namespace {

// In Å. A bond may be longer than its covalent radii by the slack.
constexpr float kBondSlack = 0.45f;
constexpr double kShortestBond = 0.4;
constexpr double kLongestHydrogenMolecule = 0.9;

/// Of the sum of their radii: how far apart other particles may be.
constexpr float kContactSlack = 1.2f;

/// Spheres that do not overlap never have so many neighbours of about their own size.
constexpr int kCrowd = 160;

/// What decides a particle's bonds.
struct Valence {
  float reach = 0;  ///< Two are bonded within the sum of theirs. One with none stays alone.
  ElementKind kind = ElementKind::kOther;
  bool is_water = false;

  bool is_hydrogen() const { return kind == ElementKind::kHydrogen; }
  bool is_metal() const { return kind == ElementKind::kMetal || kind == ElementKind::kCation; }
};

/// Empty if they are no atoms.
std::vector<Valence> valences_of_atoms(const Topology& topology, const BondSearch& search) {
  std::vector<Valence> by_type(topology.types.names.size());
  bool has_atoms = false;
  for (std::size_t type = 0; type < by_type.size(); ++type) {
    std::string_view symbol = search.elements.empty() ? "" : search.elements[type];
    if (symbol.empty() && topology.types_are_elements) symbol = topology.types.names[type];
    if (symbol.empty()) continue;
    has_atoms = true;
    const ElementKind kind = kind_of_element(symbol);
    if (kind != ElementKind::kNobleGas)
      by_type[type] = {covalent_radius(symbol) + kBondSlack / 2, kind};
  }
  std::vector<Valence> valences(has_atoms ? topology.types.indices.size() : 0);
  for (std::size_t i = 0; i < valences.size(); ++i) {
    valences[i] = by_type[topology.types.indices[i]];
    valences[i].is_water = !topology.is_water.empty() && topology.is_water[i];
  }
  return valences;
}

std::vector<Valence> valences_of_beads(const Particles& particles, std::span<const float> radii) {
  const bool needs_guess = radii.empty() && !particles.has_radii;
  const double guess = needs_guess ? typical_spacing(particles.spheres).value_or(0) / 2 : 0;
  const std::vector<bool>& is_water = particles.topology.is_water;
  std::vector<Valence> valences(particles.spheres.size());
  for (std::size_t i = 0; i < valences.size(); ++i) {
    const float radius = needs_guess     ? static_cast<float>(guess)
                         : radii.empty() ? particles.spheres[i].radius
                                         : radii[i];
    if (is_water.empty() || !is_water[i]) valences[i].reach = kContactSlack * std::abs(radius);
  }
  return valences;
}

class BondFinder {
 public:
  BondFinder(const Particles& particles, const BondSearch& search)
      : particles_(particles),
        crosses_cell_(search.crosses_cell && particles.cell),
        box_(particles.cell.value_or(Cell{})),
        valences_(valences_of_atoms(particles.topology, search)),
        are_atoms_(!valences_.empty()) {
    if (!are_atoms_ && particles.topology.bond_list != BondList::kAll)
      valences_ = valences_of_beads(particles, search.radii);
  }

  Bonds by_distance() const {
    const NeighborGrid grid = grid_of_particles();
    const auto points = grid.points();
    constexpr std::size_t kRun = 1U << 12;
    std::vector<Bonds> runs((points.size() + kRun - 1) / kRun);
    parallel_for(runs.size(), 1, [&](std::size_t run, std::size_t /*end*/) {
      for (std::size_t i = run * kRun; i < std::min((run + 1) * kRun, points.size()); ++i)
        add_bonds_of(points[i], grid, runs[run]);
    });
    Bonds all;
    for (const Bonds& run : runs) {
      all.pairs.insert(all.pairs.end(), run.pairs.begin(), run.pairs.end());
      all.crowded += run.crowded;
    }
    if (are_atoms_) {
      keep_one_for_each_hydrogen(all.pairs);
      if (std::ranges::any_of(valences_, &Valence::is_metal)) part_ions(all.pairs);
    }
    return all;
  }

  /// In order.
  std::vector<Bond> listed() const {
    std::vector<Bond> bonds = particles_.topology.bonds;
    for (Bond& bond : bonds) bond = {std::min(bond[0], bond[1]), std::max(bond[0], bond[1])};
    std::erase_if(bonds, [&](Bond b) { return b[0] == b[1] || b[1] >= particles_.spheres.size(); });
    if (!std::ranges::is_sorted(bonds)) std::ranges::sort(bonds);
    bonds.erase(std::unique(bonds.begin(), bonds.end()), bonds.end());
    if (are_atoms_) drop_constraints(bonds);
    if (!crosses_cell_) drop_wrapped(bonds);
    return bonds;
  }

 private:
  using Point = NeighborGrid::Point;

  Vec3d offset_of(Bond bond) const {
    return widen(particles_.spheres[bond[1]].center) - widen(particles_.spheres[bond[0]].center);
  }
  double length_of(Bond bond) const {
    return length(crosses_cell_ ? box_.shortest(offset_of(bond)) : offset_of(bond));
  }
  bool joins_hydrogens(Bond bond) const {
    return valences_[bond[0]].is_hydrogen() && valences_[bond[1]].is_hydrogen();
  }

  NeighborGrid grid_of_particles() const {
    std::vector<Point> points;
    points.reserve(valences_.size());
    double total_reach = 0;
    for (std::uint32_t i = 0; i < valences_.size(); ++i) {
      if (valences_[i].reach == 0) continue;
      const Vec3 center = particles_.spheres[i].center;
      points.push_back({crosses_cell_ ? narrow(box_.offset_inside(widen(center))) : center, i});
      total_reach += valences_[i].reach;
    }
    return {points, 3 * total_reach / static_cast<double>(points.size() + 1)};
  }

  /// Calls `use` with a point in the cell, and with those of its copies that are within `reach`.
  template <class Use>
  void for_each_image(Vec3d point, double reach, const Use& use) const {
    if (!crosses_cell_) return use(point);
    const Vec3d at = box_.fractional(point);
    const Vec3d margin = box_.edges_per_length() * reach;
    const auto first = [](double along, double near) { return along + near > 1 ? -1 : 0; };
    const auto last = [](double along, double near) { return near > 0 && along < near ? 1 : 0; };
    for (int z = first(at.z, margin.z); z <= last(at.z, margin.z); ++z) {
      for (int y = first(at.y, margin.y); y <= last(at.y, margin.y); ++y) {
        for (int x = first(at.x, margin.x); x <= last(at.x, margin.x); ++x)
          use(point + box_.cartesian({1.0 * x, 1.0 * y, 1.0 * z}));
      }
    }
  }

  bool may_bond(Valence a, Valence b, double squared) const {
    const double longest = a.reach + b.reach;
    if (squared > longest * longest) return false;
    if (!are_atoms_) return squared > 0;
    if (squared < kShortestBond * kShortestBond) return false;
    if (a.is_water || b.is_water) return a.is_water && b.is_water && a.kind != b.kind;
    if (a.is_hydrogen() && b.is_hydrogen())
      return squared < kLongestHydrogenMolecule * kLongestHydrogenMolecule;
    if (b.kind == ElementKind::kCation) std::swap(a, b);
    if (a.kind != ElementKind::kCation) return true;
    // Among residues such ions drift about, and in a crystal they hold the anions together.
    return particles_.topology.is_water.empty() && (b.is_metal() || b.kind == ElementKind::kAnion);
  }

  /// The larger of two finds their bond, so that a few large ones do not widen every search.
  void add_bonds_of(const Point& point, const NeighborGrid& grid, Bonds& bonds) const {
    const Valence own = valences_[point.index];
    const std::size_t first = bonds.pairs.size();
    int peers = 0;
    const auto visit = [&](const Point& neighbor, double squared) {
      const Valence other = valences_[neighbor.index];
      if (std::pair(other.reach, neighbor.index) < std::pair(own.reach, point.index) &&
          may_bond(own, other, squared)) {
        bonds.pairs.push_back(
            {std::min(point.index, neighbor.index), std::max(point.index, neighbor.index)});
      }
      return 2 * other.reach >= own.reach && ++peers > kCrowd;
    };
    for_each_image(widen(point.position), 2 * own.reach,
                   [&](Vec3d image) { grid.any_near(image, 2 * own.reach, visit); });
    if (peers > kCrowd) {
      bonds.pairs.resize(first);
      ++bonds.crowded;
    } else if (crosses_cell_) {  // In a small cell, several copies of one neighbour are near.
      const auto own_bonds = bonds.pairs.begin() + static_cast<std::ptrdiff_t>(first);
      std::sort(own_bonds, bonds.pairs.end());
      bonds.pairs.erase(std::unique(own_bonds, bonds.pairs.end()), bonds.pairs.end());
    }
  }

  /// The shortest, and one to another hydrogen only for want of any other.
  void keep_one_for_each_hydrogen(std::vector<Bond>& bonds) const {
    constexpr Bond kNone{0, 0};
    std::vector<Bond> best(valences_.size(), kNone);
    const auto rank = [&](Bond b) { return std::tuple(joins_hydrogens(b), length_of(b), b); };
    for (const Bond bond : bonds) {
      for (const std::uint32_t i : bond) {
        if (valences_[i].is_hydrogen() && (best[i] == kNone || rank(bond) < rank(best[i])))
          best[i] = bond;
      }
    }
    std::erase_if(bonds, [&](Bond bond) {
      const auto has_better = [&](std::uint32_t i) { return best[i] != kNone && best[i] != bond; };
      return has_better(bond[0]) || has_better(bond[1]);
    });
  }

  /// For each particle, up to 255: how many of that kind it is bonded to.
  std::vector<std::uint8_t> count_partners(const std::vector<Bond>& bonds, ElementKind kind) const {
    std::vector<std::uint8_t> counts(valences_.size());
    for (const auto& [a, b] : bonds) {
      if (valences_[b].kind == kind && counts[a] < UINT8_MAX) ++counts[a];
      if (valences_[a].kind == kind && counts[b] < UINT8_MAX) ++counts[b];
    }
    return counts;
  }

  /// Covalent radii are too large for ions. They would tie Na+ to water, even where no residue
  /// names it as that, and the metals of an oxide to each other.
  void part_ions(std::vector<Bond>& bonds) const {
    const auto hydrogens = count_partners(bonds, ElementKind::kHydrogen);
    const auto anions = count_partners(bonds, ElementKind::kAnion);
    const auto is_solvated = [&](std::uint32_t ion, std::uint32_t other) {
      return valences_[ion].kind == ElementKind::kCation && hydrogens[other] >= 2;
    };
    const auto is_in_salt = [&](std::uint32_t i) {
      return valences_[i].is_metal() && anions[i] > 1;
    };
    std::erase_if(bonds, [&](Bond b) {
      return is_solvated(b[0], b[1]) || is_solvated(b[1], b[0]) ||
             (is_in_salt(b[0]) && is_in_salt(b[1]));
    });
  }

  /// Force fields keep water rigid with a bond between its hydrogens.
  void drop_constraints(std::vector<Bond>& bonds) const {
    const auto anions = count_partners(bonds, ElementKind::kAnion);
    std::erase_if(bonds, [&](Bond bond) { return joins_hydrogens(bond) && anions[bond[0]] > 0; });
  }

  /// A file's bond runs across the box if its ends are nearer through a wall. Where no box is
  /// given, only its length tells.
  void drop_wrapped(std::vector<Bond>& bonds) const {
    if (bonds.empty()) return;
    std::vector<double> lengths;
    for (std::size_t i = 0; i < bonds.size(); i += bonds.size() / 255 + 1)
      lengths.push_back(length_of(bonds[i]));
    std::ranges::sort(lengths);
    const double usual = lengths[lengths.size() / 2];
    std::erase_if(bonds, [&](Bond bond) {
      const double span = length_of(bond);
      if (are_atoms_ && span <= valences_[bond[0]].reach + valences_[bond[1]].reach) return false;
      if (particles_.cell) return length(box_.shortest(offset_of(bond))) < span;
      return are_atoms_ && span > 8 * usual;
    });
  }

  const Particles& particles_;
  bool crosses_cell_;
  PeriodicBox box_;
  std::vector<Valence> valences_;
  bool are_atoms_;
};

}  // namespace

Bonds bonds_of(const Particles& particles, const BondSearch& search) {
  const BondFinder finder(particles, search);
  std::vector<Bond> listed = finder.listed();
  if (particles.topology.bond_list == BondList::kAll) return {std::move(listed)};
  Bonds bonds = finder.by_distance();
  std::erase_if(bonds.pairs, [&](Bond bond) { return std::ranges::binary_search(listed, bond); });
  bonds.pairs.insert(bonds.pairs.end(), listed.begin(), listed.end());
  return bonds;
}

}  // namespace spherelab
