#include "scenes/select/column_set.h"

#include <fmt/format.h>

#include <algorithm>

#include "scenes/select/residues.h"
#include "support/text/names.h"

namespace spherelab {
namespace {

constexpr std::array<std::string_view, 7> kSetNames{"all",    "water", "protein", "nucleic",
                                                    "ligand", "ion",   "backbone"};
constexpr std::array<std::string_view, 3> kVelocityNames{"vx", "vy", "vz"};

template <class ValueOf>
ColumnView column_of(ColumnView::Kind kind, ValueOf value_of) {
  return {kind, [value_of](std::size_t first, std::span<double> values) {
            for (std::size_t i = 0; i < values.size(); ++i)
              values[i] = static_cast<double>(value_of(first + i));
          }};
}

/// Null unless the file has such a column of words.
const Labels* words_called(const Particles& particles, std::string_view name) {
  const Property* property = particles.property(name);
  return property != nullptr && !property->labels.indices.empty() ? &property->labels : nullptr;
}

bool has_velocities(const Particles& particles) {
  return std::ranges::any_of(particles.column_names, [](const std::string& name) {
    return has_word(std::array{"vx", "velo.x", "vel.x", "velocity.x", "velocities.x"},
                    lower_case(name));
  });
}

}  // namespace

ColumnSet::ColumnSet(const Particles& particles, Renaming renaming)
    : particles_(particles), renaming_(std::move(renaming)) {
  const Topology& topology = particles.topology;
  if (renaming_.types.empty()) {
    renaming_.types = topology.types.names;
    if (topology.types_are_elements) renaming_.elements = topology.types.names;
  }
  if (std::ranges::all_of(renaming_.elements, &std::string::empty)) renaming_.elements.clear();
  if (!renaming_.radius_of)
    renaming_.radius_of = [&particles](std::size_t i) { return particles.spheres[i].radius; };
}

std::optional<ColumnView> ColumnSet::find(std::string_view name) const {
  const std::string lower = lower_case(name);
  if (auto column = own(lower)) return column;
  if (auto column = of_file(lower)) return column;
  return has_word(kSetNames, lower) ? set(lower) : derived(lower);
}

std::optional<ColumnView> ColumnSet::of_file(std::string_view name) const {
  const Property* property = particles_.property(name);
  if (property == nullptr) return std::nullopt;
  if (property->numbers.empty())
    return ColumnView{
        ColumnView::Kind::kWords, {}, property->labels.indices, property->labels.names};
  return column_of(ColumnView::Kind::kNumbers,
                   [property](std::size_t i) { return property->numbers[i]; });
}

std::optional<ColumnView> ColumnSet::own(std::string_view name) const {
  using enum ColumnView::Kind;
  const Labels& types = particles_.topology.types;
  if (name == "type" && !types.indices.empty())
    return ColumnView{kWords, {}, types.indices, renaming_.types, types.names};
  if (name == "index") return column_of(kNumbers, [](std::size_t i) { return i; });
  if (name == "radius") return column_of(kFloats, renaming_.radius_of);
  if (name != "x" && name != "y" && name != "z") return std::nullopt;
  const auto axis = name == "x" ? &Vec3::x : name == "y" ? &Vec3::y : &Vec3::z;
  return column_of(kFloats, [axis, spheres = particles_.spheres.data()](std::size_t i) {
    return spheres[i].center.*axis;
  });
}

std::optional<ColumnView> ColumnSet::derived(std::string_view name) const {
  if (name == "speed") return speed();
  if (name != "element" || renaming_.elements.empty()) return std::nullopt;
  return ColumnView{
      ColumnView::Kind::kWords, {}, particles_.topology.types.indices, renaming_.elements};
}

std::optional<ColumnView> ColumnSet::speed() const {
  std::array<const double*, 3> parts{};
  for (std::size_t axis = 0; axis < parts.size(); ++axis) {
    const Property* property = particles_.property(kVelocityNames[axis]);
    if (property != nullptr && !property->numbers.empty()) parts[axis] = property->numbers.data();
  }
  if (parts[0] == nullptr || parts[1] == nullptr) return std::nullopt;
  return column_of(ColumnView::Kind::kNumbers, [parts](std::size_t i) {
    return length({parts[0][i], parts[1][i], parts[2] == nullptr ? 0 : parts[2][i]});
  });
}

std::optional<ColumnView> ColumnSet::set(std::string_view name) const {
  constexpr auto kTruths = ColumnView::Kind::kTruths;
  const std::vector<bool>& water = particles_.topology.is_water;
  const auto is_water = [&water](std::size_t i) { return !water.empty() && water[i]; };
  if (name == "water") return column_of(kTruths, is_water);
  const Labels* residues = words_called(particles_, "residue");
  const Labels* atoms = words_called(particles_, "name");
  if (name == "all" || residues == nullptr || (name == "backbone" && atoms == nullptr))
    return column_of(kTruths, [all = name == "all"](std::size_t /*i*/) { return all; });

  std::vector<ResidueKind> kinds(residues->names.size());
  std::ranges::transform(residues->names, kinds.begin(), kind_of_residue);
  if (name != "backbone") {
    return column_of(kTruths, [=, kind = kResidueKindNames.parse(name)](std::size_t i) {
      return kinds[residues->indices[i]] == kind && !is_water(i);
    });
  }
  std::vector<ResidueKind> backbones(atoms->names.size());
  std::ranges::transform(atoms->names, backbones.begin(), backbone_with_atom);
  return column_of(kTruths, [=](std::size_t i) {
    const ResidueKind kind = backbones[atoms->indices[i]];
    return kind != ResidueKind::kNone && kind == kinds[residues->indices[i]];
  });
}

std::vector<std::string> ColumnSet::names() const {
  const bool has_types = !particles_.topology.types.names.empty();
  std::vector<std::string> names(kOwnColumns.begin() + (has_types ? 0 : 1), kOwnColumns.end());
  std::vector<std::string> lower;
  for (const std::string& name : particles_.column_names) {
    if (!has_word(kOwnColumns, lower.emplace_back(lower_case(name)))) names.push_back(name);
  }
  if (!renaming_.elements.empty() && !has_word(lower, "element")) names.emplace_back("element");
  if (has_velocities(particles_) && !has_word(lower, "speed")) names.emplace_back("speed");
  return names;
}

std::vector<std::pair<std::string, std::string>> ColumnSet::texts_of(std::size_t particle) const {
  std::vector<std::pair<std::string, std::string>> texts;
  for (const std::string& name : names()) {
    const auto column = find(name);
    if (!column) continue;
    double value = NAN;
    if (column->read) column->read(particle, {&value, 1});
    std::string text = !column->read       ? column->words[column->indices[particle]]
                       : std::isnan(value) ? ""
                       : column->kind == ColumnView::Kind::kFloats
                           ? fmt::to_string(static_cast<float>(value))
                           : fmt::to_string(value);
    if (!text.empty()) texts.emplace_back(name, std::move(text));
  }
  return texts;
}

std::string ColumnSet::unknown(std::string_view name) const {
  // What other programs call them.
  constexpr std::array<std::pair<std::string_view, std::string_view>, 9> kSynonyms{
      {{"resname", "residue"},
       {"resn", "residue"},
       {"resnum", "resid"},
       {"beta", "bfactor"},
       {"b", "bfactor"},
       {"segid", "segment"},
       {"element", "type"},
       {"velocity", "speed"},
       {"solvent", "water"}}};
  const std::vector<std::string> columns = names();
  std::vector<std::string_view> known(columns.begin(), columns.end());
  const std::string lower = lower_case(name);
  const std::string start = fmt::format("unknown column {}", in_quotes(name));
  if (lower == "speed") return start + "; it needs the columns vx, vy and vz";
  known.insert(known.end(), kSetNames.begin(), kSetNames.end());
  std::optional<std::string_view> near = nearest_name(name, known);
  for (const auto& [foreign, ours] : kSynonyms) {
    if (lower == foreign && has_word(known, ours)) near = ours;
  }
  if (near) return fmt::format("{} (did you mean {}?)", start, in_quotes(*near));
  constexpr std::size_t kMostListed = 24;
  if (columns.size() > kMostListed) return start + "; `spherelab info` lists them";
  return fmt::format("{} (expected {})", start, either_of({known.data(), columns.size()}));
}

void want_column(std::string_view name, std::vector<std::string>& wanted) {
  const auto want = [&](std::string_view column) {
    if (!has_word(wanted, column)) wanted.emplace_back(column);
  };
  const std::string lower = lower_case(name);
  if (lower.empty() || has_word(kOwnColumns, lower)) return;
  want(lower);
  if (lower == "speed") std::ranges::for_each(kVelocityNames, want);
  if (lower == "backbone") want("name");
  if (has_word(std::span(kSetNames).subspan(2), lower)) want("residue");
}

void want_columns(const Expression& expression, std::vector<std::string>& wanted) {
  for (const Term& term : expression.terms()) {
    if (term.kind == Term::Kind::kByResidue) {
      for (const std::string_view name : kResidueColumns) want_column(name, wanted);
    }
    if (term.kind != Term::Kind::kWord) continue;
    want_column(term.word, wanted);
    // A dump may number its types beside the elements that take their place.
    if (lower_case(term.word) == "type" && !has_word(wanted, "type")) wanted.emplace_back("type");
  }
}

}  // namespace spherelab
