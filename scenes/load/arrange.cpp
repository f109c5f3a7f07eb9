#include "scenes/load/arrange.h"

#include <algorithm>
#include <iterator>
#include <tuple>

#include "scenes/particles/bonds.h"
#include "scenes/particles/copies.h"
#include "scenes/particles/molecules.h"
#include "scenes/select/evaluate.h"
#include "scenes/select/residues.h"
#include "support/input_error.h"

namespace spherelab {
namespace {

std::span<const double> numbers_in(const Particles& particles, std::string_view name) {
  const Property* const column = particles.property(name);
  return column == nullptr ? std::span<const double>() : column->numbers;
}

/// Each particle and the one before it in its molecule, as LAMMPS numbers them.
std::vector<Bond> links_by_molecule(const Particles& particles) {
  const auto molecules = numbers_in(particles, "mol");
  const auto ids = numbers_in(particles, "id");
  std::vector<std::uint32_t> order;
  for (std::uint32_t i = 0; i < molecules.size(); ++i) {
    if (molecules[i] > 0 && (ids.empty() || ids[i] >= 0)) order.push_back(i);
  }
  std::ranges::sort(order, {}, [&](std::uint32_t i) {
    return std::tuple(molecules[i], ids.empty() ? 0 : ids[i], i);
  });
  std::vector<Bond> links;
  for (std::size_t i = 1; i < order.size(); ++i) {
    if (molecules[order[i - 1]] == molecules[order[i]]) links.push_back({order[i - 1], order[i]});
  }
  return links;
}

/// The same in a residue, or along a protein. That takes in beads and virtual sites.
std::vector<Bond> links_by_residue(const Particles& particles) {
  const auto numbers = numbers_in(particles, "resid");
  const Property* const residues = particles.property("residue");
  std::vector<Bond> links;
  if (residues == nullptr || residues->labels.indices.empty()) return links;
  const Labels& names = residues->labels;
  std::vector<bool> is_protein;
  for (const std::string& name : names.names)
    is_protein.push_back(kind_of_residue(name) == ResidueKind::kProtein);
  for (std::uint32_t i = 1; i < numbers.size(); ++i) {
    const std::uint32_t before = names.indices[i - 1];
    const std::uint32_t own = names.indices[i];
    const double step = numbers[i] - numbers[i - 1];
    if ((step == 0 && before == own) || (step == 1 && is_protein[before] && is_protein[own]))
      links.push_back({i - 1, i});
  }
  return links;
}

/// Bonds, and for the particles that have none, what the columns say.
std::vector<Bond> links_of(const Particles& particles) {
  const Topology& topology = particles.topology;
  // Beads that touch are no sign of a molecule.
  std::vector<Bond> links = topology.types_are_elements
                                ? bonds_of(particles, {.crosses_cell = true}).pairs
                                : topology.bonds;
  std::vector<bool> is_bonded(particles.spheres.size());
  for (const auto& [a, b] : links) is_bonded[a] = is_bonded[b] = true;
  for (const std::vector<Bond>& more :
       {links_by_molecule(particles), links_by_residue(particles)}) {
    std::ranges::copy_if(more, std::back_inserter(links),
                         [&](Bond link) { return !is_bonded[link[0]] || !is_bonded[link[1]]; });
  }
  return links;
}

void move_to_center(Particles& particles, const std::string& selection,
                    std::vector<std::string>& notes) {
  const Mask mask = blame(
      "--center", [&] { return selected_by(Expression(selection), ColumnSet(particles), notes); });
  std::vector<std::uint32_t> members;
  for (std::uint32_t i = 0; i < mask.size(); ++i) {
    if (mask[i] != 0) members.push_back(i);
  }
  if (members.empty()) {
    notes.push_back(fmt::format("--center {} matches no particle", in_quotes(selection)));
    return;
  }
  const Cell& cell = *particles.cell;
  const Vec3d shift = cell.origin + PeriodicBox(cell).cartesian({0.5, 0.5, 0.5}) -
                      periodic_center(particles, members);
  for (Sphere& sphere : particles.spheres) sphere.center = narrow(widen(sphere.center) + shift);
}

void put_in_cell(Particles& particles, const Arrangement& arrangement,
                 std::vector<std::string>& notes) {
  const std::vector<Bond> links = arrangement.whole ? links_of(particles) : std::vector<Bond>();
  const Molecules molecules(particles, links);
  if (arrangement.whole) {
    if (links.empty())
      notes.emplace_back(
          "--whole finds no bonds, residues or mol column; a --topology would give them");
    if (molecules.endless() > 0)
      notes.emplace_back("--whole leaves a network that runs right through the cell as it is");
    molecules.mend(particles);
  }
  if (!arrangement.center.empty()) move_to_center(particles, arrangement.center, notes);
  if (arrangement.wrap || !arrangement.center.empty()) molecules.wrap(particles);
}

}  // namespace

void want_for(const Arrangement& arrangement, ReadOptions& options) {
  if (!arrangement.assembly.empty()) {
    for (const char* name : {"chain", "subchain"}) want_column(name, options.wanted);
  }
  if (arrangement.whole) {
    options.wants_bonds = true;
    for (const char* name : {"mol", "id", "resid", "residue"}) want_column(name, options.wanted);
  }
  if (!arrangement.center.empty()) want_columns(Expression(arrangement.center), options.wanted);
}

Particles arranged(Particles particles, const Arrangement& arrangement,
                   std::vector<std::string>& notes) {
  if (particles.spheres.empty()) return particles;
  if (!arrangement.assembly.empty()) {
    if (arrangement.replicate)
      throw InputError("an assembly has no cell, so --replicate cannot go with --assembly");
    particles = assembled(particles, arrangement.assembly);
  } else if (auto note = assembly_note(particles)) {
    notes.push_back(std::move(*note));
  }
  if (arrangement.whole || arrangement.wrap || !arrangement.center.empty()) {
    if (particles.cell) {
      put_in_cell(particles, arrangement, notes);
    } else {
      notes.emplace_back("there is no cell, so --whole, --wrap and --center do nothing");
    }
  }
  if (!arrangement.replicate) return particles;
  const auto [a, b, c] = *arrangement.replicate;
  return replicated(particles, {static_cast<std::size_t>(a), static_cast<std::size_t>(b),
                                static_cast<std::size_t>(c)});
}

}  // namespace spherelab
