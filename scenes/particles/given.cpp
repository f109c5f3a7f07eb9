#include "scenes/particles/given.h"

#include <algorithm>
#include <tuple>

#include "scenes/particles/atom_kinds.h"
#include "scenes/particles/label_list.h"
#include "scenes/particles/listed_bonds.h"
#include "scenes/particles/offer.h"
#include "scenes/particles/type_labels.h"
#include "support/input_error.h"
#include "support/text/numbers.h"

namespace spherelab {
namespace {

void require_one_each(std::size_t given, std::string_view what, const Particles& frame) {
  if (given != frame.spheres.size())
    throw InputError("there are {} {} for {} spheres", given, what, frame.spheres.size());
}

/// Gives `take` each particle's index and its value, unless there are no values.
template <class Value, class Take>
void spread_over(const Particles& frame, const std::vector<Value>& values, std::string_view what,
                 const Take& take) {
  if (values.empty()) return;
  if (values.size() > 1) require_one_each(values.size(), what, frame);
  for (std::size_t i = 0; i < frame.spheres.size(); ++i) take(i, values[values.size() > 1 ? i : 0]);
}

bool is_called(const Property& column, std::string_view name) {
  return lower_case(column.name) == lower_case(name);
}

/// Null unless there is such a column of words.
const Labels* given_words(const GivenParticles& given, std::string_view name) {
  for (const Property& column : given.columns) {
    if (is_called(column, name) && column.numbers.empty()) return &column.labels;
  }
  return nullptr;
}

AtomKind kind_of_joined(std::string_view label) {
  const std::vector<std::string_view> parts = split(label, '\t');
  return {parts[0], parts[1], parts[2]};
}

/// As for a file of biomolecules.
void name_atoms(Particles& frame, const Labels& residues, const Labels& names,
                const Labels* elements, std::string_view name, Reading& reading) {
  LabelList kinds;
  for (std::size_t i = 0; i < frame.spheres.size(); ++i) {
    const auto word = [i](const Labels& labels) { return labels.names[labels.indices[i]]; };
    kinds.add(fmt::format("{}\t{}\t{}", word(residues), word(names),
                          elements != nullptr ? word(*elements) : ""));
  }
  frame.topology.types = std::move(kinds).take();
  interpret_atoms(frame, kind_of_joined, name, reading);
}

void amend_types(Particles& frame, const GivenParticles& given, std::string_view name,
                 Reading& reading) {
  const Labels* const residues = given_words(given, "residue");
  const Labels* const names = given_words(given, "name");
  const Labels* const elements = given_words(given, "element");
  Topology& topology = frame.topology;
  if (!given.types.indices.empty()) {
    require_one_each(given.types.indices.size(), "types", frame);
    topology.types = given.types;
    topology.types_are_elements = false;
    reading.settle_labels(reading.options().labels);
    interpret_labels(frame, LabelHint::kSymbols, name, reading);
  } else if (topology.types.indices.empty() && residues != nullptr && names != nullptr) {
    name_atoms(frame, *residues, *names, elements, name, reading);
  } else if (topology.types.indices.empty()) {
    if (elements != nullptr) topology.types = *elements;
    interpret_labels(frame, LabelHint::kAtomicNumbers, name, reading);
  }
  if (residues == nullptr) return;
  std::vector<bool> is_water;
  for (const std::string& residue : residues->names) is_water.push_back(is_water_residue(residue));
  topology.is_water.clear();
  if (std::ranges::count(is_water, true) == 0) return;
  for (const std::uint32_t residue : residues->indices)
    topology.is_water.push_back(is_water[residue]);
}

void amend_surfaces(Particles& frame, const GivenParticles& given) {
  if (given.colors.empty() && given.materials.empty()) return;
  frame.surfaces.resize(frame.spheres.size(), {kNoColor, 0});
  spread_over(frame, given.colors, "colours",
              [&](std::size_t i, Vec3 color) { frame.surfaces[i].color = color; });
  spread_over(frame, given.material_indices, "materials",
              [&](std::size_t i, std::uint32_t index) { frame.surfaces[i].material = index; });
  if (!given.materials.empty()) frame.materials = given.materials;
}

void amend_bonds(Particles& frame, const std::vector<Bond>& bonds, BondList list,
                 const ReadOptions& options) {
  for (std::size_t i = 0; i < bonds.size(); ++i) {
    if (const std::uint32_t last = std::max(bonds[i][0], bonds[i][1]);
        last >= frame.spheres.size()) {
      throw InputError("bond {} has the index {}, but there are {} spheres, counted from 0", i,
                       last, frame.spheres.size());
    }
  }
  if (!options.wants_bonds) return;
  set_bonds(frame.topology, bonds, list);
  frame.topology.bond_list = list;  // Even if all have broken.
}

}  // namespace

void GivenParticles::fill_from(const GivenParticles& earlier) {
  if (!centers) std::tie(centers, rounding) = std::tie(earlier.centers, earlier.rounding);
  if (radii.empty()) radii = earlier.radii;
  if (colors.empty()) colors = earlier.colors;
  if (materials.empty())
    std::tie(materials, material_indices) = std::tie(earlier.materials, earlier.material_indices);
  if (types.indices.empty()) types = earlier.types;
  for (const Property& column : earlier.columns) {
    if (std::ranges::none_of(columns,
                             [&](const Property& own) { return is_called(own, column.name); }))
      columns.push_back(column);
  }
  if (!bonds) std::tie(bonds, bond_list) = std::tie(earlier.bonds, earlier.bond_list);
  if (!cell) cell = earlier.cell;
}

bool GivenParticles::bears_on_defaults() const {
  return !radii.empty() || !materials.empty() || !types.indices.empty() ||
         std::ranges::any_of(columns,
                             [](const Property& column) { return column.numbers.empty(); });
}

std::vector<Vec3> centers_of(std::span<const Sphere> spheres) {
  std::vector<Vec3> centers(spheres.size());
  std::ranges::transform(spheres, centers.begin(), &Sphere::center);
  return centers;
}

Particles particles_of(const GivenParticles& given, std::string_view name, Reading& reading) {
  const ReadOptions& options = reading.options();
  if (!options.format.empty() || !options.columns.empty() ||
      options.decimal_mark != DecimalMark::kAuto)
    throw InputError("--format, --columns and --decimal are for files, and not for arrays");
  Particles frame;
  frame.spheres.resize(given.centers.value().size());
  amend(frame, given, name, reading);
  return frame;
}

void amend(Particles& frame, const GivenParticles& given, std::string_view name, Reading& reading) {
  if (given.centers) {
    require_one_each(given.centers->size(), "centres", frame);
    spread_over(frame, *given.centers, "centres",
                [&](std::size_t i, Vec3 center) { frame.spheres[i].center = center; });
    frame.rounding = given.rounding;
  }
  spread_over(frame, given.radii, "radii",
              [&](std::size_t i, float radius) { frame.spheres[i].radius = radius; });
  frame.has_radii = frame.has_radii || !given.radii.empty();
  amend_surfaces(frame, given);
  for (const Property& column : given.columns) {
    require_one_each(column.numbers.size() + column.labels.indices.size(),
                     "values of " + in_quotes(column.name), frame);
    offer_column(frame, column, reading.options());
  }
  if (given.cell) frame.cell = given.cell;
  if (given.bonds) amend_bonds(frame, *given.bonds, given.bond_list, reading.options());
  amend_types(frame, given, name, reading);
}

}  // namespace spherelab
