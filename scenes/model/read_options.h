#pragma once

#include <string>
#include <vector>

#include "support/text/cell_numbers.h"
#include "support/text/names.h"

namespace spherelab {

/// Whether labels such as 1 and B stand for hydrogen and boron.
enum class LabelKind { kAuto, kTypes, kElements };

inline constexpr Names<LabelKind, 3> kLabelKindNames{"kind of label",
                                                     {"auto", "types", "elements"}};

enum class LengthUnit { kAuto, kAngstrom, kBohr, kNanometre };

inline constexpr Names<LengthUnit, 4> kLengthUnitNames{"unit", {"auto", "angstrom", "bohr", "nm"}};

/// What the user can say where a file leaves doubt.
struct ReadOptions {
  std::string format;  ///< If empty, the name and the content tell.
  LabelKind labels = LabelKind::kAuto;
  std::vector<std::string> columns;  ///< Names for a row's columns, where the file has none.
  std::vector<std::string> wanted;   ///< Columns to keep as Properties, in any letter case.
  bool wants_bonds = false;          ///< Then the Topology has those that the file lists.
  std::string topology;              ///< A file with names, types and bonds; or empty.
  LengthUnit unit = LengthUnit::kAuto;
  DecimalMark decimal_mark = DecimalMark::kAuto;

  bool operator==(const ReadOptions&) const = default;
};

}  // namespace spherelab
