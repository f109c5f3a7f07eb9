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

/// What a column can mean. Those of ReadOptions::wanted count on from the last.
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
  kWanted
};

constexpr Column wanted_column(std::size_t index) {
  return static_cast<Column>(static_cast<std::size_t>(Column::kWanted) + index);
}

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

  struct Wanted {
    std::string name;  ///< As it was asked for.
    std::size_t index;
  };

  /// Keeps those of `names` that are there.
  void ask_for(const std::vector<std::string>& names);
  const std::vector<Wanted>& wanted() const { return wanted_; }

  bool has(Column column) const { return index(column) != kAbsent; }
  bool has_size() const { return has(Column::kRadius) || has(Column::kDiameter); }
  bool allows_points() const { return allows_points_; }
  bool has_meaning(std::size_t index) const;

  /// What a message calls it.
  std::string_view title(Column column) const;

  /// Beyond any row if there is no such column.
  std::size_t index(Column column) const {
    const auto i = static_cast<std::size_t>(column);
    return i < indices_.size() ? indices_[i] : wanted_[i - indices_.size()].index;
  }

  std::optional<double> srgb_white;     ///< If colours are not linear.
  LengthUnit unit = LengthUnit::kAuto;  ///< If the names say.

 private:
  static constexpr std::size_t kAbsent = SIZE_MAX;

  /// Also without its unit, and a velocity under any of its usual names.
  std::optional<std::size_t> find_meant(std::string_view name) const;

  std::vector<std::string> names_;
  std::array<std::size_t, kColumnNames.words.size()> indices_{};
  std::vector<Wanted> wanted_;
  bool allows_points_ = false;
};

/// "X" of "X (nm)".
std::string_view without_unit(std::string_view name);

}  // namespace spherelab
