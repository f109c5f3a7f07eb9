#include "scenes/formats/csv_table.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "scenes/input_error.h"
#include "scenes/limits.h"
#include "scenes/text/cells.h"

namespace spherelab {
namespace {

/// The comma comes late because it may be a decimal mark.
constexpr std::string_view kSeparators = ";\t|, ";

bool is_blank(std::string_view line) { return line.find_first_not_of(";\t|, \"") == line.npos; }

/// A spreadsheet's error value also begins with #, and its row must not vanish.
bool is_comment(std::string_view line) {
  constexpr std::array<std::string_view, 8> kErrorValues{"#DIV/0!", "#N/A",  "#NAME?",  "#NULL!",
                                                         "#NUM!",   "#REF!", "#SPILL!", "#VALUE!"};
  line = trim(line);
  return line.starts_with('#') &&
         std::none_of(kErrorValues.begin(), kErrorValues.end(),
                      [&](std::string_view value) { return line.starts_with(value); });
}

/// "x y z" of "# columns: x y z".
std::string_view after_label(std::string_view comment) {
  return comment.substr(comment.find_last_of("#:") + 1);
}

/// Between spaces, "x (nm)" is still one name.
void join_units(std::vector<std::string>& cells) {
  for (std::size_t i = cells.size() - 1; i > 0; --i) {
    if (!cells[i].starts_with('(') && !cells[i].starts_with('[')) continue;
    cells[i - 1] += cells[i];
    cells.erase(cells.begin() + static_cast<std::ptrdiff_t>(i));
  }
}

void drop_trailing_blanks(std::vector<std::string>& cells) {
  while (!cells.empty() && cells.back().empty()) cells.pop_back();
}

}  // namespace

CsvTable::CsvTable(const std::filesystem::path& path, std::vector<std::string>& notes)
    : lines_(path) {
  find_header(notes);
  blame(header_place_, [&] { columns_.validate(); });
  if (!columns_.ignored().empty()) {
    notes.push_back(fmt::format("{}: ignored the columns {}", lines_.name(),
                                fmt::join(columns_.ignored(), ", ")));
  }
}

void CsvTable::find_header(std::vector<std::string>& notes) {
  constexpr int kMostTitleLines = 100;
  Preamble above;
  while (above.titles < kMostTitleLines) {
    const auto line = lines_.next();
    if (!line) break;
    if (is_blank(*line)) continue;
    // The last line that names x, y and z is the header; a title may name them too.
    if (try_as_header(is_comment(*line) ? after_label(*line) : *line, is_comment(*line), above))
      continue;
    if (pass_comment(*line)) continue;
    if (begin_rows(*line, above, notes)) return;
    above.last_title = *line;
    above.last_place = place();
    if (above.titles++ == 0) above.first_place = place();
  }
  if (above.has_plain_header) return;
  if (above.first_place.empty()) throw InputError("{} is empty", lines_.name());
  throw InputError("{}: expected a header with the columns x, y and z", above.first_place);
}

bool CsvTable::try_as_header(std::string_view line, bool is_commented, Preamble& above) {
  if (is_commented && above.has_plain_header) return false;
  for (const char separator : kSeparators) {
    if (!split_cells(line, separator, cells_)) continue;
    if (separator == ' ') join_units(cells_);
    if (!CsvColumns(cells_).has_position()) continue;
    above.titles += above.has_plain_header ? 1 : 0;
    above.has_plain_header = !is_commented;
    header_ = cells_;
    header_place_ = place();
    columns_ = CsvColumns(header_);
    separator_ = separator;
    return true;
  }
  return false;
}

bool CsvTable::begin_rows(std::string_view line, const Preamble& above,
                          std::vector<std::string>& notes) {
  // NumPy writes its header as a comment, but so do people who only mention the columns.
  const bool fits_comment = !header_.empty() && split_cells(line, separator_, cells_) &&
                            cells_.size() == header_.size() &&
                            CellNumbers::is_number(cell(Column::kX));
  if (above.has_plain_header || fits_comment) {
    if (above.titles > 0 || !above.has_plain_header)
      notes.push_back(header_place_ + ": took this line as the header");
  } else if (try_as_numbers(line)) {
    assume_header(above.last_title, above.last_place);
    notes.push_back(fmt::format("{}: no header, so the columns are taken as {}", place(),
                                fmt::join(header_, ", ")));
  } else {
    return false;
  }
  waiting_line_ = line;
  return true;
}

bool CsvTable::try_as_numbers(std::string_view line) {
  return std::any_of(kSeparators.begin(), kSeparators.end(), [&](char separator) {
    if (!split_cells(line, separator, cells_)) return false;
    drop_trailing_blanks(cells_);
    if (cells_.size() < 2 || !std::all_of(cells_.begin(), cells_.end(), CellNumbers::is_number))
      return false;
    separator_ = separator;
    return true;
  });
}

void CsvTable::assume_header(std::string_view line_above, const std::string& place_above) {
  // A line with a name for every column is no title: it is a header that lacks x, y or z.
  split_cells(line_above, separator_, header_);
  drop_trailing_blanks(header_);
  if (header_.size() >= cells_.size()) blame(place_above, [&] { CsvColumns(header_).validate(); });

  if (cells_.size() != 3 && cells_.size() != 4) {
    throw InputError(
        "{}: {} numbers and no header; add a first line that names the columns, "
        "such as x,y,z,radius",
        place(), cells_.size());
  }
  header_ = {"x", "y", "z", "radius"};
  header_.resize(cells_.size());
  columns_ = CsvColumns(header_);
}

bool CsvTable::next_row() {
  while (const auto line =
             waiting_line_ ? std::exchange(waiting_line_, std::nullopt) : lines_.next()) {
    if (is_blank(*line) || pass_comment(*line)) continue;
    split_row(*line);
    if (cells_ == header_) continue;  // Files that were joined repeat it.
    drop_trailing_blanks(cells_);
    if (cells_.size() > header_.size()) {
      throw InputError("{}: the row has {} cells, but there are {} columns", place(), cells_.size(),
                       header_.size());
    }
    return true;
  }
  return false;
}

bool CsvTable::pass_comment(std::string_view line) {
  if (!is_comment(line)) return false;
  const bool is_like_a_row = split_cells(line, separator_, cells_) &&
                             cells_.size() == header_.size() &&
                             std::any_of(cells_.begin(), cells_.end(), CellNumbers::is_number);
  commented_rows_ += is_like_a_row ? 1 : 0;
  return true;
}

void CsvTable::split_row(std::string_view line) {
  if (split_cells(line, separator_, cells_)) return;
  // A quoted cell may hold line breaks.
  const std::string start = place();
  for (std::string row(line); row.size() < limits::kLineBytes;) {
    const auto more = lines_.next();
    if (!more) break;
    row.append(" ").append(*more);
    if (more->find('"') != more->npos && split_cells(row, separator_, cells_)) return;
  }
  throw InputError("{}: a quote is not closed where its cell ends", start);
}

std::string_view CsvTable::cell(Column column) const {
  const auto index = columns_.index(column);
  return index && *index < cells_.size() ? cells_[*index] : std::string_view();
}

}  // namespace spherelab
