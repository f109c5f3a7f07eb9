#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace spherelab {

// Telling the lines of an XYZ frame from what else programs write between frames.

using XyzWords = std::vector<std::string>;

/// Psi4 may follow the count with a unit.
bool is_count_line(std::string_view line);

/// Whether it looks like an atom, or is laid out as `row` is. After atoms, "VEC1 10 0 0" is
/// neither.
bool is_particle(const XyzWords& words, const XyzWords& row);

/// Two atoms' numbers, and perhaps an order.
bool is_bond(const XyzWords& words);

}  // namespace spherelab
