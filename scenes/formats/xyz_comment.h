#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "scenes/particles/particles.h"

namespace spherelab {

/// What the second line of an XYZ frame declares: in extended XYZ with `Properties=` and
/// `Lattice=`, or in the dialect of atooms with `columns:` and `cell:`.
struct XyzComment {
  std::vector<std::string> columns;  ///< One for each word of a row; none in plain XYZ.
  std::optional<Cell> cell;
  LengthUnit unit = LengthUnit::kAuto;
  bool mentions_bohr = false;  ///< Though not plainly as the unit.
  Moment moment = {};
};

/// Throws an InputError if a declaration is broken.
XyzComment parse_xyz_comment(std::string_view line);

}  // namespace spherelab
