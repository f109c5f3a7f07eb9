#pragma once

#include <optional>
#include <string>

#include "scenes/model/vec3d.h"

namespace spherelab {

/// How a frame's particles are moved and copied, before they are styled.
struct Arrangement {
  std::string assembly;  ///< Its name in the file, or empty.
  bool wrap = false;
  bool whole = false;
  std::string center;  ///< An expression for what is moved to the middle of the cell, or empty.
  std::optional<Vec3d> replicate;  ///< Whole numbers of cells.

  bool operator==(const Arrangement&) const = default;
};

}  // namespace spherelab
