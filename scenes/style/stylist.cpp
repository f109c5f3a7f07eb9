#include "scenes/style/stylist.h"

#include <algorithm>

#include "scenes/checked.h"
#include "scenes/input_error.h"
#include "scenes/limits.h"
#include "scenes/particles/elements.h"
#include "scenes/statistics.h"

namespace spherelab {
namespace {

/// What every frame can be coloured by, whatever its columns.
constexpr std::array<std::string_view, 6> kOwnSources{"type", "x", "y", "z", "radius", "index"};

template <class Value>
std::optional<Value> entry_for(const Style::ByLabel<Value>& values,
                               std::initializer_list<std::string_view> labels) {
  for (const std::string_view label : labels) {
    if (const auto found = values.find(label); found != values.end()) return found->second;
  }
  return std::nullopt;
}

template <class Words>
bool has_word(const Words& words, std::string_view word) {
  return std::find(words.begin(), words.end(), word) != words.end();
}

/// Along an axis, `slice_at` is a coordinate, whichever side is cut away.
double sense_of(Vec3d normal) {
  return normal.x == -1 || normal.y == -1 || normal.z == -1 ? -1 : 1;
}

/// In `1=A,2=B`, B is not boron.
bool names_only_elements(const Style& style) {
  return std::all_of(style.types.begin(), style.types.end(),
                     [](const auto& entry) { return element_symbol(entry.second).has_value(); });
}

}  // namespace

Norms::Norms(const Particles& particles)
    : types(particles.types.names), column(particles.column_labels.names) {
  if (particles.spheres.empty()) return;
  Bounds centers;
  for (const Sphere& sphere : particles.spheres) centers.add(widen(sphere.center));
  middle = centers.center();
  if (particles.has_radii) {
    radius = typical_radius(particles.spheres);
  } else if (particles.types_are_elements) {
    radius = van_der_waals_radius("C");
  } else {
    radius = std::clamp(typical_spacing(particles.spheres).value_or(1) / 2, limits::kSmallestRadius,
                        limits::kLargestLength);
  }
}

std::string column_for(const Style& style) {
  return has_word(kOwnSources, lower_case(style.color_by)) ? "" : style.color_by;
}

bool is_by_numbers(const Style& style, const Norms& norms) {
  return !style.color_by.empty() && lower_case(style.color_by) != "type" &&
         norms.column.labels().empty();
}

Stylist::Stylist(const Particles& particles, const Style& style, const Norms& norms)
    : particles_(particles),
      style_(style),
      norms_(norms),
      source_(source()),
      hides_water_(has_word(style.hidden, "water") && !particles.is_water.empty()),
      slice_normal_(style.slice ? normalize(*style.slice) : Vec3d{}),
      slice_at_(dot(slice_normal_, norms.middle)) {
  for (const std::string& label : particles.types.names) types_.push_back(type_called(label));
  types_.push_back(type_called(""));
  if (style.slice && style.slice_at) slice_at_ = *style.slice_at * sense_of(slice_normal_);
}

Stylist::Source Stylist::source() const {
  const std::string word = lower_case(style_.color_by);
  if (word.empty()) return Source::kOwn;
  if (word == "type") {
    if (particles_.spheres.empty() || !particles_.types.names.empty()) return Source::kType;
    throw InputError("there are no types to colour by");
  }
  if (!has_word(kOwnSources, word)) {
    return particles_.column_labels.names.empty() ? Source::kNumber : Source::kLabel;
  }
  return static_cast<Source>(static_cast<std::size_t>(Source::kX) - 1 +
                             index_of_name("", word, kOwnSources));
}

Stylist::Type Stylist::type_called(const std::string& label) const {
  const auto new_name = entry_for(style_.types, {label});
  Type type{
      new_name.value_or(label), std::nullopt, kDefaultColor, std::nullopt, norms_.radius, false};
  if (particles_.types_are_elements) type.element = element_symbol(label);
  if (new_name && names_only_elements(style_)) type.element = element_symbol(*new_name);
  if (type.element) type.default_radius = van_der_waals_radius(*type.element);
  if (!label.empty()) {
    const Srgb usual = type.element ? element_color(*type.element) : norms_.types.color_of(label);
    type.color = linear_color(entry_for(style_.colors, {type.name, label}).value_or(usual));
  } else if (norms_.types.labels().empty() && particles_.surfaces.empty()) {
    type.color = untyped_color();
  }
  type.radius = entry_for(style_.radii, {type.name, label, ""});
  type.is_hidden = has_word(style_.hidden, type.name) || has_word(style_.hidden, label);
  return type;
}

std::size_t Stylist::type_index(std::size_t i) const {
  return particles_.types.indices.empty() ? types_.size() - 1 : particles_.types.indices[i];
}

bool Stylist::is_visible(std::size_t i) const {
  return !types_[type_index(i)].is_hidden && !(hides_water_ && particles_.is_water[i]) &&
         dot(slice_normal_, widen(particles_.spheres[i].center)) <= slice_at_;
}

double Stylist::radius_of(std::size_t i) const {
  const Type& type = types_[type_index(i)];
  return type.radius.value_or(particles_.has_radii ? particles_.spheres[i].radius
                                                   : type.default_radius);
}

double Stylist::value_of(std::size_t i) const {
  switch (source_) {
    case Source::kX:
      return particles_.spheres[i].center.x;
    case Source::kY:
      return particles_.spheres[i].center.y;
    case Source::kZ:
      return particles_.spheres[i].center.z;
    case Source::kRadius:
      return radius_of(i);
    case Source::kIndex:
      return static_cast<double>(i);
    default:
      return particles_.column_numbers.at(i);
  }
}

std::optional<Range> Stylist::value_range() const {
  if (source_ < Source::kNumber) return std::nullopt;
  Range range{HUGE_VAL, -HUGE_VAL};
  for (std::size_t i = 0; i < particles_.spheres.size(); ++i) {
    const double value = value_of(i);
    if (std::isfinite(value) && is_visible(i))
      range = {std::min(range.low, value), std::max(range.high, value)};
  }
  return range.low <= range.high ? std::optional(range) : std::nullopt;
}

Vec3 Stylist::label_color(const std::string& label) const {
  if (label.empty()) return kDefaultColor;
  return linear_color(entry_for(style_.colors, {label}).value_or(norms_.column.color_of(label)));
}

void Stylist::add_to(Scene& scene) const {
  const ColorScale scale(style_.color_map, style_.color_range.value_or(Range{0, 1}));
  std::vector<Vec3> label_colors;
  for (const std::string& label : particles_.column_labels.names)
    label_colors.push_back(label_color(label));
  const auto first_material = static_cast<std::uint32_t>(scene.materials.size());
  if (particles_.materials.empty()) scene.add_material(diffuse());
  for (const Material& material : particles_.materials) scene.add_material(material);

  std::vector<std::size_t> counts(types_.size());
  scene.reserve(scene.spheres.size() + particles_.spheres.size());
  for (std::size_t i = 0; i < particles_.spheres.size(); ++i) {
    if (!is_visible(i)) continue;
    Surface surface = particles_.surfaces.empty() ? Surface{kNoColor, 0} : particles_.surfaces[i];
    if (source_ >= Source::kNumber) {
      surface.color = scale.color_of(value_of(i));
    } else if (source_ == Source::kLabel) {
      surface.color = label_colors[particles_.column_labels.indices[i]];
    } else if (source_ == Source::kType || surface.color.x == kNoColor.x) {
      surface.color = types_[type_index(i)].color;
    }
    scene.add_sphere(
        {particles_.spheres[i].center, checked_radius(radius_of(i) * style_.radius_scale)},
        {surface.color, first_material + surface.material});
    ++counts[type_index(i)];
  }
  for (std::size_t t = 0; t < types_.size(); ++t) {
    if (counts[t] > 0 && !types_[t].name.empty()) scene.type_counts[types_[t].name] += counts[t];
  }
  if (!scene.legend && style_.color_bar.value_or(source_ != Source::kOwn))
    scene.legend = legend(scale);
}

Legend Stylist::legend(const ColorScale& scale) const {
  Legend legend{source_ == Source::kOwn ? "type" : style_.color_by, std::nullopt, {}};
  // From the norms, so that it stays the same through an empty frame.
  if (source_ <= Source::kType) {
    for (const std::string& label : norms_.types.labels()) {
      const Type type = type_called(label);
      const bool is_listed =
          std::any_of(legend.swatches.begin(), legend.swatches.end(),
                      [&](const Swatch& swatch) { return swatch.label == type.name; });
      if (!type.is_hidden && !is_listed) legend.swatches.push_back({type.name, type.color});
      if (legend.swatches.size() > Legend::kMostSwatches) break;
    }
  } else if (norms_.column.labels().empty()) {
    legend.scale = scale;
  }
  for (const std::string& label : norms_.column.labels()) {
    if (legend.swatches.size() <= Legend::kMostSwatches)
      legend.swatches.push_back({label, label_color(label)});
  }
  return legend;
}

Choices Stylist::choices() const {
  Choices choices{
      {kOwnSources.begin() + (norms_.types.labels().empty() ? 1 : 0), kOwnSources.end()},
      {},
      is_by_numbers(style_, norms_),
      dot(slice_normal_, norms_.middle) * sense_of(slice_normal_)};
  for (const std::string& name : particles_.column_names) {
    if (!has_word(kOwnSources, lower_case(name))) choices.color_sources.push_back(name);
  }
  constexpr std::size_t kMostTypes = 200;
  for (const std::string& label : norms_.types.labels()) {
    if (choices.types.size() == kMostTypes) break;
    const std::string name = entry_for(style_.types, {label}).value_or(label);
    if (!has_word(choices.types, name)) choices.types.push_back(name);
  }
  if (!particles_.is_water.empty()) choices.types.emplace_back("water");
  return choices;
}

std::vector<std::string> Stylist::notes() const {
  std::vector<std::string> notes;
  std::vector<std::string_view> known(particles_.types.names.begin(), particles_.types.names.end());
  for (const auto& [label, name] : style_.types) known.emplace_back(name);
  known.insert(known.end(), particles_.column_labels.names.begin(),
               particles_.column_labels.names.end());
  if (!particles_.is_water.empty()) known.emplace_back("water");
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
  if (style_.cell && !particles_.cell) notes.emplace_back("there is no cell to outline");
  if (style_.slice_at && !style_.slice)
    notes.emplace_back("--slice-at does nothing without --slice");

  const std::span used(types_.data(), std::max<std::size_t>(types_.size() - 1, 1));
  if (!particles_.has_radii && std::any_of(used.begin(), used.end(), [](const Type& type) {
        return !type.radius && !type.element;
      })) {
    notes.push_back(
        fmt::format("no radii, so they are {:.4g}, half the typical distance to a neighbour; "
                    "--radius sets them",
                    norms_.radius));
  }
  const bool by_type = source_ <= Source::kType && !particles_.types_are_elements;
  if ((by_type ? norms_.types : norms_.column).labels().size() > Palette::kSize) {
    notes.push_back(
        fmt::format("there are more than {} labels, so colours repeat", Palette::kSize));
  }
  return notes;
}

}  // namespace spherelab
