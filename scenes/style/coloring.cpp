#include "scenes/style/coloring.h"

#include <algorithm>

#include "scenes/select/evaluate.h"
#include "support/input_error.h"
#include "support/text/numbers.h"

namespace spherelab {
namespace {

/// As a ColorScale has it for a missing number.
constexpr Vec3 kUnlistedColor{0.3f, 0.3f, 0.3f};

bool is_whole(double number) { return number == std::floor(number) && std::abs(number) < 1e9; }

/// A mistyped column is a likelier cause than a mistyped expression.
Expression expression_or_column(const std::string& text, const ColumnSet& columns) {
  const std::vector<std::string> names = columns.names();
  try {
    return Expression(text);
  } catch (const InputError&) {
    if (!nearest_name(text, std::vector<std::string_view>(names.begin(), names.end()))) throw;
    throw InputError("{}", columns.unknown(text));
  }
}

}  // namespace

Coloring::Coloring(const ColumnSet& columns, const TypeTable& types, const Style& style,
                   const StyleDefaults& defaults, std::vector<std::string>& notes)
    : particles_(columns.particles()),
      types_(types),
      style_(style),
      name_(lower_case(style.color_by)) {
  if (name_.empty()) return;
  const bool has_particles = !particles_.spheres.empty();
  if (name_ == "type" && has_particles && !columns.find("type"))
    throw InputError("there are no types to colour by");
  if (has_particles && !columns.find(name_)) {
    const Expression expression = expression_or_column(style.color_by, columns);
    const Term& last = expression.terms().back();
    if (last.kind == Term::Kind::kWord && columns.find(last.word)) name_ = lower_case(last.word);
  }
  if (const auto found = defaults.words.find(name_);
      found != defaults.words.end() && name_ != "type") {
    source_ = Source::kWords;
    palette_ = &found->second;
  } else {
    const auto column = columns.find(name_);
    const bool is_type =
        name_ == "type" || (name_ == "element" && (!has_particles || (column && !column->read)));
    source_ = is_type ? Source::kType : Source::kNumbers;
  }
  if (has_particles && source_ != Source::kType) read_column(columns, notes);
}

void Coloring::read_column(const ColumnSet& columns, std::vector<std::string>& notes) {
  if (source_ == Source::kWords) {
    const auto column = columns.of_file(name_);
    if (!column) throw InputError("{}", columns.unknown(style_.color_by));
    words_ = *column;
  } else if (const auto column = columns.find(name_); column && column->read) {
    numbers_ = Program(column->read).numbers(particles_.spheres.size());
    are_truths_ = column->kind == ColumnView::Kind::kTruths;
  } else {
    Evaluated values = evaluate(Expression(style_.color_by), columns, notes);
    numbers_ = std::move(values.numbers);
    are_truths_ = values.are_truths;
  }
}

std::vector<std::string_view> Coloring::words() const {
  if (palette_ == nullptr) return {};
  std::set<std::string_view> words(words_.words.begin(), words_.words.end());
  words.insert(palette_->labels().begin(), palette_->labels().end());
  words.erase("");
  return {words.begin(), words.end()};
}

std::optional<double> Coloring::number_called(std::string_view label) const {
  if (are_truths_ && (label == "true" || label == "false")) return label == "true";
  const auto number = to_number(label);
  if (!number || std::ranges::find(numbers_, *number) == numbers_.end()) return std::nullopt;
  const auto fits = [](double value) { return is_whole(value) || std::isnan(value); };
  return std::ranges::all_of(numbers_, fits) ? number : std::nullopt;
}

std::string Coloring::label_for(double number) const {
  return !are_truths_ ? fmt::format("{:.0f}", number + 0.0) : number != 0 ? "true" : "false";
}

bool Coloring::knows(std::string_view label) const {
  if (palette_ == nullptr) return number_called(label).has_value();
  return has_word(words_.words, label) || has_word(palette_->labels(), label);
}

Mask Coloring::having(std::string_view label) const {
  Mask mask(particles_.spheres.size());
  if (source_ == Source::kWords) {
    const auto index = std::ranges::find(words_.words, label) - words_.words.begin();
    std::ranges::transform(words_.indices, mask.begin(),
                           [&](std::uint32_t own) { return own == index; });
  } else {
    std::ranges::transform(numbers_, mask.begin(),
                           [number = number_called(label)](double own) { return own == number; });
  }
  return mask;
}

void Coloring::count_classes(const Mask& counted, Census& census) const {
  census.is_continuous = has_word(kOwnColumns, name_) || name_ == "speed";
  census.has_repeats = are_truths_;
  for (std::size_t i = 0; i < numbers_.size() && !census.is_continuous; ++i) {
    if (std::isnan(numbers_[i]) || (!counted.empty() && counted[i] == 0)) continue;
    if (!census.classes.insert(numbers_[i]).second) census.has_repeats = true;
    census.is_continuous = !is_whole(numbers_[i]) || census.classes.size() > Palette::kSize;
  }
}

Census Coloring::census(const Mask& counted) const {
  Census census;
  if (source_ == Source::kNumbers) {
    count_classes(counted, census);
    return census;
  }
  const Labels& types = particles_.topology.types;
  const bool by_words = source_ == Source::kWords;
  const std::span<const std::string> labels = by_words ? words_.words : types.names;
  const std::span<const std::uint32_t> indices = by_words ? words_.indices : types.indices;
  Mask is_used(labels.size());
  for (std::size_t i = 0; i < indices.size(); ++i) {
    if (counted.empty() || counted[i] != 0) is_used[indices[i]] = 1;
  }
  for (std::size_t i = 0; i < labels.size(); ++i) {
    if (is_used[i] == 0 || labels[i].empty()) continue;
    census.labels.insert(labels[i]);
    // Types may share a name, so they are thinned out only after they have got theirs.
    if (by_words && census.labels.size() > Legend::kMostSwatches + 1)
      census.labels.erase(std::prev(census.labels.end()));
  }
  return census;
}

bool Coloring::uses_scale(const Census& census) const {
  return source_ == Source::kNumbers &&
         (style_.color_map || style_.color_range || !census.has_classes());
}

void Coloring::choose_colors(const Census& census) {
  if (source_ == Source::kWords) return choose_word_colors(census);
  if (source_ == Source::kNumbers) {
    for (const auto& [label, color] : style_.colors) {
      if (const auto number = number_called(label))
        number_colors_.emplace_back(*number, linear_color(color));
    }
    if (!uses_scale(census)) return choose_class_colors(census);
    scale_.emplace(style_.map(), style_.color_range.value_or(Range{0, 1}));
    return;
  }
  std::map<std::string, Vec3, LabelOrder> by_name;
  for (const std::string& label : census.labels) {
    const ParticleType type = types_.labelled(label);
    by_name.emplace(type.name, type.color);
  }
  for (const auto& [name, color] : by_name) swatches_.push_back({name, color});
}

void Coloring::choose_word_colors(const Census& census) {
  // A word keeps its colour whatever is hidden, unless that would make two of the rest alike.
  const bool has_too_many = palette_->labels().size() > Palette::kSize;
  const Palette shown({census.labels.begin(), census.labels.end()});
  const Palette& palette =
      has_too_many && census.labels.size() <= Palette::kSize ? shown : *palette_;
  const auto color_for = [&](const std::string& word) {
    if (word.empty()) return kDefaultColor;
    return linear_color(entry_for(style_.colors, {word}).value_or(palette.color_of(word)));
  };
  for (const std::string& word : words_.words) word_colors_.push_back(color_for(word));
  for (const std::string& word : census.labels) swatches_.push_back({word, color_for(word)});
}

void Coloring::choose_class_colors(const Census& census) {
  // Classes count from 1 and keep their colours, as types do. 0 is the rest, and stands back.
  constexpr Srgb kRest = 0xd0d0d0;
  std::vector<std::string> labels;
  for (const double number : census.classes) {
    if (number != 0) labels.push_back(label_for(number));
  }
  const Palette palette(labels);
  for (const double number : census.classes) {
    const std::string label = label_for(number);
    const Srgb usual = number == 0 ? kRest : palette.color_of(label);
    const Vec3 color = linear_color(entry_for(style_.colors, {label}).value_or(usual));
    number_colors_.emplace_back(number, color);
    swatches_.push_back({label, color});
  }
}

Vec3 Coloring::color_of(std::size_t particle) const {
  if (source_ == Source::kWords) return word_colors_[words_.indices[particle]];
  if (source_ == Source::kNumbers) {
    for (const auto& [number, color] : number_colors_) {
      if (number == numbers_[particle]) return color;
    }
    return scale_ ? scale_->color_of(numbers_[particle]) : kUnlistedColor;
  }
  const bool has_own = source_ == Source::kFile && !particles_.surfaces.empty() &&
                       particles_.surfaces[particle].color.x != kNoColor.x;
  return has_own ? particles_.surfaces[particle].color : types_.of(particle).color;
}

Legend Coloring::legend() const {
  Legend legend;
  legend.title = source_ == Source::kFile ? "type" : style_.color_by;
  legend.scale = scale_;
  legend.swatches = swatches_;
  return legend;
}

}  // namespace spherelab
