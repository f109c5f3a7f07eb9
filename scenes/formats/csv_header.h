#pragma once

#include <string_view>

#include "scenes/formats/columns.h"
#include "scenes/particles/reading.h"
#include "support/files/line_reader.h"

namespace spherelab {

struct CsvHeader {
  char separator = ',';
  Columns columns;
  std::size_t commented_rows = 0;  ///< Before the first row; see `is_commented_row`.
  bool has_colors_first = false;   ///< Then a row that `begins_with_color` is no comment.
};

/// Finds the separator and the header of a table as people save it, passing over titles, comments
/// and blank rows. Leaves `lines` at the first row.
CsvHeader read_csv_header(LineReader& lines, Reading& reading);

/// Whether `line` is a header, or a row of numbers.
bool looks_like_table(std::string_view line);

}  // namespace spherelab
