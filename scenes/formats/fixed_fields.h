#pragma once

#include <cmath>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "scenes/formats/columns.h"
#include "scenes/particles/frame_builder.h"
#include "support/input_error.h"
#include "support/text/lines.h"
#include "support/text/numbers.h"

// Rows whose fields stand in fixed columns, as in PDB and gro.

namespace spherelab {

/// Past 9999, programs go on in hybrid-36, or in VMD's hexadecimal. Nothing for stars or blanks.
std::optional<double> serial_number(std::string_view text);

struct FixedField {
  std::string_view name;
  std::size_t start, width;
  std::optional<double> scale = {};  ///< For a number; a word has none.
  bool is_serial = false;

  std::string_view text(std::string_view line) const { return field(line, start, width); }

  /// Numbers are set against the right edge, so one that ends early has lost digits.
  double number(std::string_view line) const {
    if (line.size() < start + width) throw InputError("the line ends before {} does", name);
    return parse_number(name, text(line)) * scale.value_or(1);
  }

  void add_to(PropertyList& property, std::string_view line) const {
    if (is_serial) {
      property.add_number(serial_number(text(line)).value_or(NAN));
    } else if (scale) {
      property.add_number(text(line).empty() ? NAN : number(line));
    } else {
      property.add_word(text(line));
    }
  }
};

inline void add_fields(std::span<const FixedField> fields, std::string_view line,
                       FrameBuilder& frame) {
  for (std::size_t i = 0; i < fields.size(); ++i) fields[i].add_to(frame.property(i), line);
}

/// Removes from `text` a number with `decimals` places, which the next may touch. Only they tell
/// where a number ends that has outgrown its columns.
inline std::optional<double> take_fixed_point(std::string_view& text, std::size_t decimals) {
  const std::size_t point = text.find('.');
  if (point == std::string_view::npos || text.size() <= point + decimals) return std::nullopt;
  const std::size_t end = point + 1 + decimals;
  const auto number = is_space(text[end - 1]) ? std::nullopt : to_number(field(text, 0, end));
  text.remove_prefix(end);
  return number;
}

inline std::optional<Vec3d> take_fixed_point_position(std::string_view& text,
                                                      std::size_t decimals) {
  const auto x = take_fixed_point(text, decimals);
  const auto y = take_fixed_point(text, decimals);
  const auto z = take_fixed_point(text, decimals);
  return x && y && z ? std::optional(Vec3d{*x, *y, *z}) : std::nullopt;
}

/// Whether the points of three numbers stand at `first` and every `width` after.
inline bool has_points_at(std::string_view line, std::size_t first, std::size_t width) {
  return line.size() > first + 2 * width && line[first] == '.' && line[first + width] == '.' &&
         line[first + 2 * width] == '.';
}

template <class Fields>
std::vector<std::string> field_names(const Fields& fields) {
  const std::vector<std::string_view> names = names_of(fields);
  return {names.begin(), names.end()};
}

/// Those of `fields` that are wanted, under the names that they were asked for by.
template <class Fields>
auto wanted_fields(const Fields& fields, const ReadOptions& options) {
  std::vector<typename Fields::value_type> wanted;
  for (const std::string& name : options.wanted) {
    for (const auto& field : fields) {
      if (field.name == lower_case(name)) wanted.emplace_back(field).name = name;
    }
  }
  return wanted;
}

}  // namespace spherelab
