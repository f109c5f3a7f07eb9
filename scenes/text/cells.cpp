#include "scenes/text/cells.h"

#include <algorithm>

#include "scenes/input_error.h"
#include "scenes/text/names.h"
#include "scenes/text/numbers.h"

namespace spherelab {
namespace {

/// Moves the quoted text at the start of `row` to `cell`. Returns false if it never closes.
bool take_quoted(std::string_view& row, std::string& cell) {
  for (;; cell += '"') {
    const std::size_t close = row.find('"', 1);
    if (close == std::string_view::npos) return false;
    cell += row.substr(1, close - 1);
    row.remove_prefix(close + 1);
    if (!row.starts_with('"')) return true;
  }
}

std::optional<double> to_number_with_either_mark(std::string_view cell) {
  if (const auto number = to_number(cell)) return number;
  std::string pointed(cell);
  std::replace(pointed.begin(), pointed.end(), ',', '.');
  return to_number(pointed);
}

}  // namespace

bool split_cells(std::string_view row, char separator, std::vector<std::string>& cells) {
  const std::string_view separators = separator == ' ' ? " \t" : std::string_view(&separator, 1);
  const std::string_view padding = separator == '\t' ? " " : " \t";
  if (separator == ' ') row = trim(row);
  cells.clear();
  while (true) {
    row.remove_prefix(std::min(row.find_first_not_of(padding), row.size()));
    std::string& cell = cells.emplace_back();
    const bool is_quoted = row.starts_with('"');
    if (is_quoted) {
      if (!take_quoted(row, cell)) return false;
      cell = std::string(trim(cell));
    }
    const std::size_t end = row.find_first_of(separators);
    const std::string_view plain = trim(row.substr(0, end));
    if (is_quoted && !plain.empty()) return false;
    cell += plain;
    if (end == std::string_view::npos) return true;
    row.remove_prefix(end + 1);
  }
}

bool CellNumbers::is_number(std::string_view cell) {
  return to_number_with_either_mark(cell).has_value();
}

double CellNumbers::parse(std::string_view column, std::string_view cell) {
  if (cell.empty()) throw InputError("{} is missing", column);
  const auto number = to_number_with_either_mark(cell);
  if (!number) throw InputError("{} must be a number, not {}", column, in_quotes(cell));
  if (const std::size_t at = cell.find_first_of(".,"); at != std::string_view::npos) {
    if (mark_ && mark_ != cell[at]) {
      throw InputError(
          "{} is {}, but earlier numbers have a decimal {}; use one mark, and no "
          "thousands separator",
          column, in_quotes(cell), uses_decimal_comma() ? "comma" : "point");
    }
    mark_ = cell[at];
  }
  return *number;
}

}  // namespace spherelab
