#pragma once

#include <array>
#include <cstddef>
#include <initializer_list>
#include <optional>
#include <string>
#include <vector>

#include "scenes/model/read_options.h"
#include "support/text/names.h"

namespace spherelab {

/// What a column can mean. The last is the one that ReadOptions::column asks for.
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
  kType,
  kAsked
};

inline constexpr Names<Column, 12> kColumnNames{
    "column",
    {"x", "y", "z", "radius", "diameter", "red", "green", "blue", "material", "fuzz", "ior",
     "type"}};

/// Which cell of a row holds what.
class Columns {
 public:
  /// None has a meaning yet. Throws an InputError if there are too many.
  explicit Columns(std::vector<std::string> names = {});

  const std::vector<std::string>& names() const { return names_; }
  std::size_t size() const { return names_.size(); }

  /// In any letter case.
  std::optional<std::size_t> find(std::string_view name) const;

  void assign(Column column, std::size_t index) {
    indices_[static_cast<std::size_t>(column)] = index;
  }

  /// Takes the first of `names` that is there. Returns whether one was.
  bool assign(Column column, std::initializer_list<std::string_view> names);

  /// Assigns the radius or diameter, and the colour, by the names that simulation programs use.
  /// Theirs may have a size of 0.
  void assign_size_and_color();

  /// Assigns kAsked, unless `name` is empty. Throws an InputError if there is no such column.
  void ask_for(std::string_view name);

  bool has(Column column) const { return index(column) != kAbsent; }
  bool has_size() const { return has(Column::kRadius) || has(Column::kDiameter); }
  bool allows_points() const { return allows_points_; }
  bool has_meaning(std::size_t index) const;

  /// What a message calls it.
  std::string_view title(Column column) const;

  /// Beyond any row if there is no such column.
  std::size_t index(Column column) const { return indices_[static_cast<std::size_t>(column)]; }

  std::optional<double> srgb_white;     ///< If colours are not linear.
  LengthUnit unit = LengthUnit::kAuto;  ///< If the names say.

 private:
  static constexpr std::size_t kAbsent = SIZE_MAX;

  std::vector<std::string> names_;
  std::array<std::size_t, kColumnNames.words.size() + 1> indices_{};
  bool allows_points_ = false;
};

/// "X" of "X (nm)".
std::string_view without_unit(std::string_view name);

}  // namespace spherelab
