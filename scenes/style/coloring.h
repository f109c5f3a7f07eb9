#pragma once

#include <optional>
#include <string>
#include <vector>

#include "scenes/select/program.h"
#include "scenes/style/type_table.h"

namespace spherelab {

/// What `color_by` gives each particle of a frame. It keeps references to its arguments.
class Coloring {
 public:
  enum class Source { kFile, kType, kWords, kNumbers };

  Coloring(const ColumnSet& columns, const TypeTable& types, const Style& style,
           const StyleDefaults& defaults, std::vector<std::string>& notes);

  Source source() const { return source_; }
  bool is_position() const { return name_ == "x" || name_ == "y" || name_ == "z"; }
  double number_of(std::size_t particle) const { return numbers_[particle]; }

  /// Those of this frame, and of the one that set the defaults.
  std::vector<std::string_view> words() const;

  /// Whether `label` is one of the words, or a number among whole numbers.
  bool knows(std::string_view label) const;

  /// The particles with a label that it knows.
  Mask having(std::string_view label) const;

  /// Of the particles that are `counted`, or of all if that is empty.
  Census census(const Mask& counted) const;

  /// Whether numbers go through the colour map, and get no swatches.
  bool uses_scale(const Census& census) const;

  /// Comes before `color_of` and `legend`.
  void choose_colors(const Census& census);

  Vec3 color_of(std::size_t particle) const;
  Legend legend() const;

 private:
  void read_column(const ColumnSet& columns, std::vector<std::string>& notes);
  std::optional<double> number_called(std::string_view label) const;
  std::string label_for(double number) const;
  void count_classes(const Mask& counted, Census& census) const;
  void choose_word_colors(const Census& census);
  void choose_class_colors(const Census& census);

  const Particles& particles_;
  const TypeTable& types_;
  const Style& style_;
  std::string name_;  ///< In lower case, and without the quotes of a single word.
  Source source_ = Source::kFile;
  const Palette* palette_ = nullptr;  ///< For words.
  ColumnView words_{ColumnView::Kind::kWords};
  std::vector<double> numbers_;
  bool are_truths_ = false;

  std::vector<Vec3> word_colors_;
  std::vector<std::pair<double, Vec3>> number_colors_;  ///< These come before the scale.
  std::optional<ColorScale> scale_;
  std::vector<Swatch> swatches_;
};

}  // namespace spherelab
