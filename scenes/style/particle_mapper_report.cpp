// What a ParticleMapper tells of its work: the legend, the choices and the notes.

#include <fmt/format.h>

#include <algorithm>
#include <span>

#include "scenes/style/particle_mapper.h"
#include "support/text/cell_numbers.h"
#include "support/text/names.h"
#include "support/text/numbers.h"

namespace spherelab {
namespace {

/// "HEM" for `residue == HEM`. Anything longer speaks for itself.
std::string label_for_rule(const std::string& selection) {
  const std::size_t equals = selection.find("==");
  if (equals == std::string::npos) return selection;
  const std::string_view word = trim(std::string_view(selection).substr(equals + 2));
  const bool is_plain = word.find_first_of(" ()=") == std::string_view::npos && !to_number(word);
  const std::string column = lower_case(trim(std::string_view(selection).substr(0, equals)));
  return is_plain && has_word(std::array{"residue", "name", "element", "type"}, column)
             ? std::string(word)
             : selection;
}

}  // namespace

Legend ParticleMapper::legend(const Census& census) const {
  Legend legend = coloring_.legend();
  if (legend.scale) return legend;
  // What a rule picks out matters most, so a long list must not crowd it out.
  std::vector<Swatch> picked;
  for (const auto& [selection, color] : census.rules)
    picked.push_back({label_for_rule(selection), linear_color(color)});
  if (legend.swatches.empty() && !picked.empty()) legend.title.clear();
  const bool all_fit = legend.swatches.size() + picked.size() <= Legend::kMostSwatches;
  legend.swatches.insert(all_fit ? legend.swatches.end() : legend.swatches.begin(), picked.begin(),
                         picked.end());
  legend.swatches.resize(std::min(legend.swatches.size(), Legend::kMostSwatches + 1));
  return legend;
}

Choices ParticleMapper::choices(const Census& census) const {
  const Vec3d normal = style_.slice ? normalize(*style_.slice) : Vec3d{};
  Choices choices{
      columns_.names(), {}, uses_scale(census), dot(normal, defaults_.middle) * slice_sense()};
  if (!defaults_.types.labels().empty() && !has_word(choices.color_sources, "type"))
    choices.color_sources.insert(choices.color_sources.begin(), "type");
  constexpr std::size_t kMostTypes = 200;
  for (const std::string& label : defaults_.types.labels()) {
    if (choices.types.size() == kMostTypes) break;
    const std::string name = entry_for(style_.types, {label}).value_or(label);
    if (!has_word(choices.types, name)) choices.types.push_back(name);
  }
  if (!particles_.topology.is_water.empty()) choices.types.emplace_back("water");
  return choices;
}

void ParticleMapper::note_idle_labels(std::vector<std::string>& notes) const {
  const std::vector<std::string>& labels = particles_.topology.types.names;
  std::vector<std::string_view> known(labels.begin(), labels.end());
  std::erase(known, "");
  for (const auto& [label, name] : style_.types) {
    if (!has_word(known, label))
      notes.push_back("--types has the " + unknown_name("type", label, known));
  }
  if (style_.colors.empty() && style_.radii.empty() && style_.hidden.empty()) return;

  for (const auto& [label, name] : style_.types) known.emplace_back(name);
  const std::vector<std::string_view> words = coloring_.words();
  known.insert(known.end(), words.begin(), words.end());
  const std::string what = words.empty() ? "type" : "type or " + style_.color_by;
  const auto expect = [&](std::string_view flag, std::string_view label, std::string_view wider) {
    if (label.empty() || types_.knows(label) || coloring_.knows(label)) return;
    notes.push_back(fmt::format("{} has the {}; {} takes any column", flag,
                                unknown_name(what, label, known), wider));
  };
  for (const auto& entry : style_.colors) expect("--colors", entry.first, "--style");
  for (const auto& entry : style_.radii) expect("--radius", entry.first, "--style");
  const std::vector<bool>& is_water = particles_.topology.is_water;
  if (!is_water.empty()) known.emplace_back("water");
  for (const std::string& label : style_.hidden) {
    if (label != "water") {
      expect("--hide", label, "--select");
    } else if (!types_.knows(label) && !coloring_.knows(label) &&
               std::ranges::find(is_water, true) == is_water.end()) {
      notes.emplace_back("no residue is named as water, so --hide water does nothing");
    }
  }
}

void ParticleMapper::note_guesses(std::vector<std::string>& notes, const Census& census) const {
  const std::span used(types_.all().data(), std::max<std::size_t>(types_.all().size() - 1, 1));
  const auto is_guessed = [](const ParticleType& type) { return !type.radius && !type.element; };
  if (!particles_.has_radii && std::ranges::any_of(used, is_guessed)) {
    notes.push_back(
        particles_.topology.types_are_elements
            ? fmt::format("sites of no element have a radius of {}; --labels types names them",
                          defaults_.radius)
            : fmt::format("no radii, so they are {:.4g}, half the typical distance to a neighbour; "
                          "--radius sets them",
                          defaults_.radius));
  }
  const auto is_halved = [](const ParticleLook& look) {
    return look.representation == Representation::kBallAndStick && !(look.radius > 0);
  };
  if (particles_.has_radii && style_.radii.empty() && !style_.radius_scale &&
      std::ranges::any_of(looks_.all(), is_halved)) {
    notes.emplace_back(
        "so that the bonds show, balls have half of the given radii; --radius-scale=2 restores "
        "them");
  }
  const std::vector<std::string_view> words = coloring_.words();
  const auto is_value = [](std::string_view word) {
    return CellNumbers::is_number(word) || CellNumbers::is_missing(word);
  };
  if (const auto odd = std::ranges::find_if_not(words, is_value);
      odd != words.end() &&
      2 * static_cast<std::size_t>(std::ranges::count_if(words, CellNumbers::is_number)) >
          words.size()) {
    notes.push_back(fmt::format("{} is no number, so all of {} is taken as labels", in_quotes(*odd),
                                style_.color_by));
  }
  const bool by_type = coloring_.source() <= Coloring::Source::kType;
  if (census.labels.size() > Palette::kSize && !(by_type && particles_.topology.types_are_elements))
    notes.push_back(
        fmt::format("there are more than {} labels, so colours repeat", Palette::kSize));
}

std::vector<std::string> ParticleMapper::notes(const Census& census) const {
  std::vector<std::string> notes = notes_;
  note_idle_labels(notes);
  if (style_.shows_cell() && !particles_.cell) notes.emplace_back("there is no cell to outline");
  if (style_.slice_at && !style_.slice)
    notes.emplace_back("--slice-at does nothing without --slice");
  if ((style_.color_map || style_.color_range) && !uses_scale(census))
    notes.emplace_back("--color-map and --color-range do nothing unless --color-by gives numbers");
  if (!shown_.empty() && std::ranges::find(shown_, 1) == shown_.end()) {
    notes.emplace_back(style_.select.empty() && style_.rules.empty()
                           ? "--hide or --slice leaves no particle to show"
                           : "no particle is left to show");
  }
  note_guesses(notes, census);
  return notes;
}

}  // namespace spherelab
