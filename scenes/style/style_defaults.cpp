#include "scenes/style/style_defaults.h"

#include <algorithm>

#include "scenes/model/statistics.h"
#include "scenes/select/column_set.h"
#include "support/failure.h"
#include "support/input_error.h"
#include "support/limits.h"

namespace spherelab {

StyleDefaults::StyleDefaults(const Particles& particles) : types(particles.topology.types.names) {
  // In Å, for what is no element among atoms. A virtual site must not swallow the atom it is in.
  constexpr double kSiteRadius = 0.5;
  if (particles.spheres.empty()) return;
  for (const Property& property : particles.properties) {
    if (property.numbers.empty()) words.emplace(lower_case(property.name), property.labels.names);
  }
  Bounds centers;
  const Bulk bulk = bulk_of(particles.spheres);
  for (const Sphere& sphere : particles.spheres) {
    if (!bulk.is_stray(sphere)) centers.add(widen(sphere.center));
  }
  middle = centers.center();
  if (particles.has_radii) {
    radius = typical_radius(particles.spheres);
  } else if (particles.topology.types_are_elements) {
    radius = kSiteRadius;
  } else {
    radius = std::clamp(typical_spacing(particles.spheres).value_or(1) / 2, limits::kSmallestRadius,
                        limits::kLargestLength);
  }
}

void Census::add(const Census& other) {
  labels.insert(other.labels.begin(), other.labels.end());
  classes.insert(other.classes.begin(), other.classes.end());
  rules.insert(other.rules.begin(), other.rules.end());
  is_continuous = is_continuous || other.is_continuous || classes.size() > Palette::kSize;
  has_repeats = has_repeats || other.has_repeats;
}

bool Census::covers(const Census& other) const {
  if (is_continuous) return true;
  return !other.is_continuous && std::ranges::includes(classes, other.classes) &&
         (labels.size() > Legend::kMostSwatches ||
          std::ranges::includes(labels, other.labels, LabelOrder()));
}

std::string column_for(const Style& style) {
  return has_word(kOwnColumns, lower_case(style.color_by)) ? "" : style.color_by;
}

bool may_be_by_numbers(const Style& style, const StyleDefaults& defaults) {
  const std::string name = lower_case(style.color_by);
  return !name.empty() && name != "type" && !defaults.words.contains(name);
}

bool depends_on_centers(const Style& style) {
  const auto reads_centers = [](const std::string& text) {
    bool reads = false;
    // What is no expression is a column with an odd name.
    attempt([&] {
      reads = std::ranges::any_of(Expression(text).terms(), [](const Term& term) {
        return term.kind == Term::Kind::kWithin ||
               has_word(std::array{"x", "y", "z"}, lower_case(term.word));
      });
    });
    return reads;
  };
  const auto needs_centers = [&](const StyleRule& rule) {
    return reads_centers(rule.selection) ||
           rule.representation.value_or(Representation::kSpheres) != Representation::kSpheres;
  };
  return style.slice || style.bonds.value_or(false) ||
         (!style.color_by.empty() && reads_centers(style.color_by)) ||
         (!style.select.empty() && reads_centers(style.select)) ||
         std::ranges::any_of(style.rules, needs_centers);
}

void want_for(const Style& style, ReadOptions& options) {
  std::vector<std::string>& wanted = options.wanted;
  wanted.clear();
  if (!column_for(style).empty()) {
    want_column(style.color_by, wanted);
    try {
      want_columns(Expression(style.color_by), wanted);
    } catch (const InputError&) {
      // It may be a column with an odd name. If the file has none, the error will come again.
    }
  }
  if (!style.select.empty()) want_columns(Expression(style.select), wanted);
  options.wants_bonds = style.bonds.value_or(false);
  for (const StyleRule& rule : style.rules) {
    want_columns(Expression(rule.selection), wanted);
    const Representation representation = rule.representation.value_or(Representation::kSpheres);
    if (representation == Representation::kTrace) {
      for (const char* name : {"name", "residue", "resid", "chain"}) want_column(name, wanted);
    } else if (representation != Representation::kSpheres) {
      options.wants_bonds = true;
    }
  }
}

}  // namespace spherelab
