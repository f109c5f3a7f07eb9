#pragma once

#include <cmath>
#include <optional>
#include <string>
#include <vector>

#include "scenes/formats/columns.h"
#include "scenes/particles/frame_builder.h"
#include "support/input_error.h"
#include "support/text/lines.h"
#include "support/text/numbers.h"

// Rows whose fields stand in fixed columns, as in PDB and gro.

namespace spherelab {

struct FixedField {
  std::string_view name;
  std::size_t start, width;
  std::optional<double> scale = {};  ///< For a number; a word has none.

  std::string_view text(std::string_view line) const { return field(line, start, width); }

  /// Numbers are set against the right edge, so one that ends early has lost digits.
  double number(std::string_view line) const {
    if (line.size() < start + width) throw InputError("the line ends before {} does", name);
    return parse_number(name, text(line)) * scale.value_or(1);
  }

  /// As the column that the user asked for.
  void add_to(FrameBuilder& frame, std::string_view line) const {
    if (scale) {
      frame.add_number(text(line).empty() ? NAN : number(line));
    } else {
      frame.add_word(text(line));
    }
  }
};

template <class Fields>
std::vector<std::string> field_names(const Fields& fields) {
  const std::vector<std::string_view> names = names_of(fields);
  return {names.begin(), names.end()};
}

/// Null if `name` is empty. Throws an InputError if there is no such field.
template <class Fields>
const auto* asked_field(const Fields& fields, std::string_view name, std::string_view file) {
  return name.empty() ? nullptr
                      : &blame(
                            file, [&]() -> const auto& {
                              return named("column", lower_case(name), fields);
                            });
}

}  // namespace spherelab
