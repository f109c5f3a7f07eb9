#include "scenes/load/topology_file.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "scenes/formats/format.h"
#include "support/files/standard_input.h"
#include "support/text/numbers.h"

namespace spherelab {
namespace {

Holds holdings_by_name(const std::filesystem::path& file) {
  const std::string extension = extension_of(file);
  for (const Format& format : all_formats()) {
    if (has_word(format.extensions, extension)) return format.holds;
  }
  // A LAMMPS data file has positions too, but beside other files it is there for its bonds.
  const bool is_data =
      extension == ".data" || extension == ".lmp" || file.filename().native().starts_with("data.");
  return is_data ? Holds::kTopology : Holds::kBoth;
}

template <class List>
void reorder(List& list, const std::vector<std::uint32_t>& order) {
  if (list.empty()) return;
  List sorted;
  sorted.reserve(order.size());
  for (const std::uint32_t i : order) sorted.push_back(list[i]);
  list = std::move(sorted);
}

void reorder_property(Property& property, const std::vector<std::uint32_t>& order) {
  reorder(property.numbers, order);
  reorder(property.labels.indices, order);
  if (property.spellings.empty()) return;
  std::vector<std::string_view> words = split(property.spellings, '\0');
  reorder(words, order);
  std::string spellings;
  for (const std::string_view word : words) spellings.append(word).push_back('\0');
  property.spellings = std::move(spellings);
}

bool is_motion(const std::string& column) {
  constexpr auto kMotions = std::to_array<std::string_view>(
      {"x", "y", "z", "vx", "vy", "vz", "ix", "iy", "iz", "xs", "ys", "zs", "xu", "yu", "zu"});
  const std::string name = lower_case(column);
  return has_word(kMotions, name) ||
         (name.starts_with("vel") && name.find('.') != std::string::npos);
}

bool is_identity(const std::string& column) {
  constexpr std::array<std::string_view, 5> kIdentities{"name", "residue", "resid", "chain",
                                                        "segment"};
  return has_word(kIdentities, lower_case(column));
}

void borrow_columns(const Particles& topology, Particles& frame) {
  for (const Property& property : topology.properties) {
    if (is_motion(property.name)) continue;
    const auto own = std::ranges::find(frame.properties, property.name, &Property::name);
    if (own == frame.properties.end()) {
      frame.properties.push_back(property);
    } else if (is_identity(property.name)) {
      *own = property;
    }
  }
  for (const std::string& name : topology.column_names) {
    if (!is_motion(name) && !has_word(frame.column_names, name)) frame.column_names.push_back(name);
  }
}

}  // namespace

std::string take_topology(std::vector<std::filesystem::path>& files) {
  std::vector<Holds> holdings(files.size());
  std::ranges::transform(files, holdings.begin(), holdings_by_name);
  if (files.size() == 2 && files[0] != files[1]) {
    for (std::size_t i = 0; i < 2; ++i) {
      if (files[i] == kStandardInput && holdings[1 - i] != Holds::kPositions)
        holdings[i] = Holds::kPositions;
    }
  }
  const auto count = [&](Holds holds) { return std::ranges::count(holdings, holds); };
  const bool has_bare = count(Holds::kPositions) > 0;
  if (files.size() < 2 || (!has_bare && count(Holds::kTopology) != 1)) return {};
  std::vector<std::filesystem::path> topologies, rest;
  for (std::size_t i = 0; i < files.size(); ++i) {
    const bool is_one =
        has_bare ? holdings[i] != Holds::kPositions : holdings[i] == Holds::kTopology;
    (is_one ? topologies : rest).push_back(files[i]);
  }
  if (topologies.size() > 1) {
    throw InputError(
        "{} and {} could both be the topology; leave one out, or name it with --topology",
        topologies[0].string(), topologies[1].string());
  }
  files = std::move(rest);
  return topologies.empty() ? "" : topologies.front().string();
}

void sort_by_id(Particles& particles) {
  std::vector<Property>& properties = particles.properties;
  const auto found =
      std::find_if(properties.rbegin(), properties.rend(),
                   [](const Property& property) { return property.name == kIdColumn; });
  if (found == properties.rend()) return;
  const std::vector<double> ids = std::move(found->numbers);
  properties.erase(std::next(found).base());
  if (std::ranges::any_of(ids, [](double id) { return std::isnan(id); }) ||
      std::ranges::is_sorted(ids))
    return;

  // No format that lists bonds or knows water has its particles out of order.
  std::vector<std::uint32_t> order(ids.size());
  std::iota(order.begin(), order.end(), 0U);
  std::ranges::stable_sort(order, {}, [&](std::uint32_t i) { return ids[i]; });
  reorder(particles.spheres, order);
  reorder(particles.surfaces, order);
  reorder(particles.topology.types.indices, order);
  for (Property& property : properties) reorder_property(property, order);
}

void apply_topology(const Particles& topology, Particles& frame) {
  Topology own = std::exchange(frame.topology, topology.topology);
  if (frame.topology.types.indices.empty() ||
      (own.types_are_elements && !frame.topology.types_are_elements)) {
    frame.topology.types = std::move(own.types);
    frame.topology.types_are_elements = own.types_are_elements;
  }
  if (frame.topology.is_water.empty()) frame.topology.is_water = std::move(own.is_water);
  if (frame.topology.bond_list == BondList::kNone) {
    frame.topology.bonds = std::move(own.bonds);
    frame.topology.bond_list = own.bond_list;
  }
  if (!frame.has_radii && topology.has_radii) {
    frame.has_radii = true;
    for (std::size_t i = 0; i < frame.spheres.size(); ++i)
      frame.spheres[i].radius = topology.spheres[i].radius;
  }
  if (frame.surfaces.empty()) {
    frame.surfaces = topology.surfaces;
    frame.materials = topology.materials;
  }
  borrow_columns(topology, frame);
}

}  // namespace spherelab
