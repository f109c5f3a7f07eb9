#pragma once

#include <optional>
#include <string_view>

#include "support/text/names.h"
#include "support/text/plain_number.h"

namespace spherelab {

enum class DecimalMark { kAuto, kPoint, kComma };

inline constexpr Names<DecimalMark, 3> kDecimalMarkNames{"decimal mark",
                                                         {"auto", "point", "comma"}};

/// Reads the numbers of one table, which may use a decimal point or a decimal comma but not both.
/// The other mark groups thousands once the user or a cell such as 1,234.5 has said so; until then,
/// 1,234 could mean two things.
class CellNumbers {
 public:
  explicit CellNumbers(DecimalMark mark = DecimalMark::kAuto);

  static bool is_number(std::string_view cell);
  /// Whether it is one of the ways in which programs and people write that there is no value.
  static bool is_missing(std::string_view cell);

  /// Throws an InputError that names `column`.
  double parse(std::string_view column, std::string_view cell);

  /// The short way to `parse`. Returns false if that is needed after all.
  bool read_plain(std::string_view cell, double& value) const {
    return mark_ == '.' && read_plain_number(cell, value);
  }

  bool guessed_decimal_comma() const { return mark_ == ',' && !has_groups_; }
  /// Whether all of those commas could as well group thousands.
  bool is_in_doubt() const { return guessed_decimal_comma() && !is_proven_; }

  bool operator==(const CellNumbers&) const = default;

 private:
  std::optional<char> mark_;
  bool is_given_, has_groups_;
  bool is_proven_ = false;  ///< By a comma that cannot be grouping.
};

}  // namespace spherelab
