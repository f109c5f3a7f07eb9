#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace spherelab {

// Telling the rows of a table from blank lines and comments.

/// The comma comes late because it may be a decimal mark.
inline constexpr std::string_view kSeparators = ";\t|, ";

/// Without the empty ones at the end; none if a quote is not closed.
std::vector<std::string> filled_cells(std::string_view line, char separator);

bool is_blank_row(std::string_view line);
bool is_comment_row(std::string_view line);

/// Whether a comment has the shape of a row, and may be data such as "#12,0,0,0".
bool is_commented_row(std::string_view comment, char separator, std::size_t width);

/// Whether its first cell could be a colour, such as #ff0000.
bool begins_with_color(std::string_view line);

/// #123456 may be a colour, or a number in a row that was commented out. The column's name or its
/// other cells tell.
bool holds_colors(std::string_view column, std::string_view rows);

}  // namespace spherelab
