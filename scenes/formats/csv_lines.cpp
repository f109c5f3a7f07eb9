#include "scenes/formats/csv_lines.h"

#include <algorithm>
#include <array>

#include "scenes/formats/columns.h"
#include "support/text/cell_numbers.h"
#include "support/text/cells.h"
#include "support/text/lines.h"

namespace spherelab {
namespace {

/// The digits of a first cell such as #ff0000, if there are numbers after it.
std::string_view hex_at_start(std::string_view line) {
  line = trim(line);
  const std::size_t end = line.find_first_not_of("0123456789abcdefABCDEF", 1);
  const bool fits = line.starts_with('#') && end != std::string_view::npos &&
                    kSeparators.find(line[end]) != std::string_view::npos &&
                    line.find_first_of("0123456789", end) != std::string_view::npos;
  return fits ? line.substr(1, end - 1) : "";
}

}  // namespace

std::vector<std::string> filled_cells(std::string_view line, char separator) {
  Cells cells;
  if (!cells.split(line, separator)) return {};
  cells.drop_trailing_blanks();
  return {cells.all().begin(), cells.all().end()};
}

bool is_blank_row(std::string_view line) {
  return std::ranges::all_of(
      line, [](char c) { return is_space(c) || c == ',' || c == ';' || c == '|' || c == '"'; });
}

/// A spreadsheet's error value also begins with #, and its row must not vanish.
bool is_comment_row(std::string_view line) {
  constexpr std::array<std::string_view, 8> kErrorValues{"#DIV/0!", "#N/A",  "#NAME?",  "#NULL!",
                                                         "#NUM!",   "#REF!", "#SPILL!", "#VALUE!"};
  if (has_content(line)) return false;
  line = trim(line);
  return line.starts_with('#') && std::ranges::none_of(kErrorValues, [&](std::string_view value) {
           return line.starts_with(value);
         });
}

bool is_commented_row(std::string_view comment, char separator, std::size_t width) {
  const std::vector<std::string> cells = filled_cells(comment, separator);
  return cells.size() == width && std::ranges::any_of(cells, CellNumbers::is_number);
}

bool begins_with_color(std::string_view line) {
  const std::size_t length = hex_at_start(line).size();
  return length == 3 || length == 6 || length == 8;
}

bool holds_colors(std::string_view column, std::string_view rows) {
  const std::string name = lower_case(without_unit(column));
  if (name.find("col") != std::string::npos || name.find("hex") != std::string::npos) return true;
  if (name != "type" && (has_word(kColumnNames.words, name) || name == "r")) return false;
  while (!rows.empty()) {
    const std::string_view line = take_line(rows);
    if (begins_with_color(line) && std::ranges::any_of(hex_at_start(line), is_letter)) return true;
  }
  return false;
}

}  // namespace spherelab
