// What a ParticleMapper tells of its work: the legend, the choices and the notes.

#include <fmt/format.h>

#include <algorithm>
#include <span>

#include "scenes/style/particle_mapper.h"
#include "support/text/cell_numbers.h"
#include "support/text/names.h"

namespace spherelab {

Legend ParticleMapper::legend(const ColorScale& scale) const {
  Legend legend{source_ == Source::kOwn ? "type" : style_.color_by, std::nullopt, {}};
  // From the defaults, so that it stays the same through an empty frame.
  if (source_ <= Source::kType) {
    for (const std::string& label : defaults_.types.labels()) {
      const Type type = type_called(label);
      const bool is_listed = std::ranges::any_of(
          legend.swatches, [&](const Swatch& swatch) { return swatch.label == type.name; });
      if (!type.is_hidden && !is_listed) legend.swatches.push_back({type.name, type.color});
      if (legend.swatches.size() > Legend::kMostSwatches) break;
    }
  } else if (defaults_.column.labels().empty()) {
    legend.scale = scale;
  }
  for (const std::string& label : defaults_.column.labels()) {
    if (legend.swatches.size() <= Legend::kMostSwatches)
      legend.swatches.push_back({label, label_color(label)});
  }
  return legend;
}

Choices ParticleMapper::choices() const {
  Choices choices{
      {kOwnSources.begin() + (defaults_.types.labels().empty() ? 1 : 0), kOwnSources.end()},
      {},
      is_by_numbers(style_, defaults_),
      dot(slice_normal_, defaults_.middle) * slice_sense()};
  for (const std::string& name : particles_.column_names) {
    if (!has_word(kOwnSources, lower_case(name))) choices.color_sources.push_back(name);
  }
  constexpr std::size_t kMostTypes = 200;
  for (const std::string& label : defaults_.types.labels()) {
    if (choices.types.size() == kMostTypes) break;
    const std::string name = entry_for(style_.types, {label}).value_or(label);
    if (!has_word(choices.types, name)) choices.types.push_back(name);
  }
  if (!particles_.topology.is_water.empty()) choices.types.emplace_back("water");
  return choices;
}

std::vector<std::string> ParticleMapper::notes_of_idle_settings() const {
  std::vector<std::string> notes;
  std::vector<std::string_view> known(particles_.topology.types.names.begin(),
                                      particles_.topology.types.names.end());
  for (const auto& [label, name] : style_.types) known.emplace_back(name);
  known.insert(known.end(), color_column(particles_).labels.names.begin(),
               color_column(particles_).labels.names.end());
  if (!particles_.topology.is_water.empty()) known.emplace_back("water");
  std::erase(known, "");
  const auto expect = [&](std::string_view setting, std::string_view label) {
    if (label.empty() || has_word(known, label)) return;
    notes.push_back(fmt::format("{} has the {}", setting, unknown_name("type", label, known)));
  };
  for (const auto& entry : style_.types) expect("--types", entry.first);
  for (const auto& entry : style_.colors) expect("--colors", entry.first);
  for (const auto& entry : style_.radii) expect("--radius", entry.first);
  for (const std::string& label : style_.hidden) {
    if (label != "water") expect("--hide", label);
  }
  if (has_word(style_.hidden, "water") && !has_word(known, "water")) {
    notes.emplace_back("no residue is named as water, so --hide water does nothing");
  }
  if (style_.shows_cell() && !particles_.cell) notes.emplace_back("there is no cell to outline");
  if (style_.slice_at && !style_.slice)
    notes.emplace_back("--slice-at does nothing without --slice");

  if ((style_.color_map || style_.color_range) && !is_by_numbers(style_, defaults_))
    notes.emplace_back("--color-map and --color-range do nothing unless --color-by gives numbers");
  return notes;
}

std::vector<std::string> ParticleMapper::notes() const {
  std::vector<std::string> notes = notes_of_idle_settings();
  bool shows_any = false;
  for (std::size_t i = 0; i < particles_.spheres.size() && !shows_any; ++i)
    shows_any = is_visible(i);
  if (!shows_any) notes.emplace_back("--hide or --slice leaves no particle to show");

  const std::span used(types_.data(), std::max<std::size_t>(types_.size() - 1, 1));
  if (!particles_.has_radii &&
      std::ranges::any_of(used, [](const Type& type) { return !type.radius && !type.element; })) {
    notes.push_back(
        particles_.topology.types_are_elements
            ? fmt::format("sites of no element have a radius of {}; --labels types names them",
                          defaults_.radius)
            : fmt::format("no radii, so they are {:.4g}, half the typical distance to a neighbour; "
                          "--radius sets them",
                          defaults_.radius));
  }
  const std::vector<std::string>& words = color_column(particles_).labels.names;
  const auto is_value = [](const std::string& word) {
    return CellNumbers::is_number(word) || CellNumbers::is_missing(word);
  };
  if (const auto odd = std::ranges::find_if_not(words, is_value);
      odd != words.end() &&
      2 * static_cast<std::size_t>(std::ranges::count_if(words, CellNumbers::is_number)) >
          words.size()) {
    notes.push_back(fmt::format("{} is no number, so all of {} is taken as labels", in_quotes(*odd),
                                style_.color_by));
  }
  const bool by_type = source_ <= Source::kType && !particles_.topology.types_are_elements;
  if ((by_type ? defaults_.types : defaults_.column).labels().size() > Palette::kSize) {
    notes.push_back(
        fmt::format("there are more than {} labels, so colours repeat", Palette::kSize));
  }
  return notes;
}

}  // namespace spherelab
