#pragma once

#include "scenes/formats/columns.h"
#include "scenes/particles/particles.h"

namespace spherelab {

// A dump's box, and positions that may be fractions of it.

using BoxLines = std::array<std::array<double, 4>, 3>;

/// Each line is an edge, and one coordinate of the origin.
std::optional<Cell> general_box(const BoxLines& n);
/// Each line is the bounds along an axis, and a tilt. The bounds enclose the tilted box.
std::optional<Cell> bounded_box(const BoxLines& n);

/// Assigns x, y and z. Returns what turns them into lengths, unless they all are.
std::optional<Cell> assign_dump_position(Columns& columns, const std::optional<Cell>& box);

}  // namespace spherelab
