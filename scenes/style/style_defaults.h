#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "scenes/particles/particles.h"
#include "scenes/style/palette.h"

namespace spherelab {

/// What one frame decides for all the frames of its file, so that a movie does not flicker.
struct StyleDefaults {
  StyleDefaults() = default;
  explicit StyleDefaults(const Particles& particles);

  double radius = 0.5;  ///< For particles that have none and are no element.
  Vec3d middle;
  Palette types;
  std::map<std::string, Palette> words;  ///< For each column of words, by its name in lower case.
};

/// What gives its colour to a particle that is shown, in one frame or several. A legend lists it.
struct Census {
  using LabelSet = std::set<std::string, LabelOrder>;

  LabelSet labels;           ///< Types, or words. Only as many as a legend can tell apart are kept.
  std::set<double> classes;  ///< Numbers, as long as they are whole and few.
  std::map<std::string, Srgb, LabelOrder> rules;  ///< By what they select.
  bool is_continuous = false;                     ///< There are other numbers than those.
  bool has_repeats = false;  ///< Without them, a few whole numbers are just a few particles.

  void add(const Census& other);
  bool covers(const Census& other) const;
  bool has_classes() const { return !is_continuous && has_repeats; }
};

/// What there is to choose from, for someone who is making a style.
struct Choices {
  std::vector<std::string> color_sources;
  std::vector<std::string> types;  ///< As `hidden` takes them, with "water" if there is any.
  bool is_by_numbers = false;      ///< Through a colour map.
  double slice_middle = 0;         ///< What `slice_at` is by default.
};

/// The `color_by` of a style, unless that is a column that every frame has.
std::string column_for(const Style& style);

/// Whether `color_by` may give numbers. Only a frame's values tell whether they are classes.
bool may_be_by_numbers(const Style& style, const StyleDefaults& defaults);

inline bool shows_legend(const Style& style, const Annotations& annotations) {
  return style.color_bar.value_or(!style.color_by.empty() || !annotations.legend_title.empty());
}

/// Whether where the particles are decides their colours, their bonds, or which are shown.
bool depends_on_centers(const Style& style);

/// Tells a reader what it must keep for this style.
void want_for(const Style& style, ReadOptions& options);

}  // namespace spherelab
