#pragma once

#include <span>
#include <string>
#include <vector>

#include "scenes/formats/columns.h"
#include "scenes/particles/reading.h"

// Columns that a person named, in a table's header or with --columns. Letter case and a unit, as in
// "X (nm)", do not matter.

namespace spherelab {

/// Also as "x coord", "Position.X" or "Points:0".
bool names_a_position(std::span<const std::string> header);
/// In so many words.
bool names_x_y_and_z(std::span<const std::string> header);

/// Throws an InputError, which speaks of `source`, if the meaning of a row is left in doubt.
Columns columns_of_header(const std::vector<std::string>& header, std::string_view source);

/// Of --columns, for rows of `width` cells.
Columns columns_of_option(const std::vector<std::string>& names, std::size_t width);

/// Notes the names that mean nothing here, each with the one it may be a slip for.
void note_unused(const Columns& columns, std::string_view file, Reading& reading);

/// Whether the labels are in a column called element, species or the like.
bool names_elements(const Columns& columns);

}  // namespace spherelab
