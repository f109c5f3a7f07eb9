#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "scenes/text/names.h"

namespace spherelab {

enum class Column {
  kX,
  kY,
  kZ,
  kRadius,
  kDiameter,
  kRed,
  kGreen,
  kBlue,
  kMaterial,
  kFuzz,
  kIor,
  kType
};

inline constexpr Names<Column, 12> kColumnNames{
    "column",
    {"x", "y", "z", "radius", "diameter", "red", "green", "blue", "material", "fuzz", "ior",
     "type"}};

/// Which cell of a row holds what, according to a table's header.
class CsvColumns {
 public:
  /// Letter case and a unit, as in "X (nm)", do not matter.
  explicit CsvColumns(std::span<const std::string> header);

  bool has_position() const { return has(Column::kX) && has(Column::kY) && has(Column::kZ); }
  bool has(Column column) const { return index(column).has_value(); }
  std::optional<std::size_t> index(Column column) const {
    return indices_[static_cast<std::size_t>(column)];
  }

  /// Throws an InputError if the header leaves the meaning of a row in doubt.
  void validate() const;

  /// The names that mean nothing here, each with the one it may be a slip for.
  const std::vector<std::string>& ignored() const { return ignored_; }

 private:
  std::array<std::optional<std::size_t>, kColumnNames.words.size()> indices_;
  std::optional<Column> repeated_;
  std::set<std::string> length_units_;
  std::vector<std::string> ignored_;
};

}  // namespace spherelab
