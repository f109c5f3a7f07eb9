#include "scenes/formats/csv_table.h"

#include <fmt/format.h>

#include <algorithm>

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

void drop_trailing_blanks(std::vector<std::string>& cells) {
  while (!cells.empty() && cells.back().empty()) cells.pop_back();
}

}  // namespace

CsvTable::CsvTable(const std::filesystem::path& path, std::vector<std::string>& notes)
    : lines_(path) {
  find_header(notes);
  blame(place(), [&] { columns_.validate(); });
  if (!columns_.ignored().empty()) {
    notes.push_back(fmt::format("{}: ignored the columns {}", lines_.name(),
                                fmt::join(columns_.ignored(), ", ")));
  }
}

void CsvTable::find_header(std::vector<std::string>& notes) {
  constexpr int kMostTitleLines = 100;
  std::string last_title;
  std::string first_place;
  std::string last_place;
  for (int titles = 0; titles < kMostTitleLines;) {
    const auto line = lines_.next();
    if (!line) break;
    if (is_blank(*line)) continue;
    // NumPy writes its header as a comment.
    if (try_as_header(is_comment(*line) ? line->substr(line->find('#') + 1) : *line)) {
      if (titles > 0)
        notes.push_back(place() + ": took this as the header, and skipped what is above");
      return;
    }
    if (is_comment(*line)) continue;
    if (try_as_numbers(*line)) {
      assume_header(last_title, last_place);
      notes.push_back(fmt::format("{}: no header, so the columns are taken as {}", place(),
                                  fmt::join(header_, ", ")));
      return;
    }
    last_title = *line;
    last_place = place();
    if (titles++ == 0) first_place = place();
  }
  if (first_place.empty()) throw InputError("{} is empty", lines_.name());
  throw InputError("{}: expected a header with the columns x, y and z", first_place);
}

bool CsvTable::try_as_header(std::string_view line) {
  for (const char separator : kSeparators) {
    if (!split_cells(line, separator, header_)) continue;
    columns_ = CsvColumns(header_);
    separator_ = separator;
    if (columns_.has_position()) return true;
  }
  return false;
}

bool CsvTable::try_as_numbers(std::string_view line) {
  return std::any_of(kSeparators.begin(), kSeparators.end(), [&](char separator) {
    separator_ = separator;
    if (!split_cells(line, separator, cells_)) return false;
    drop_trailing_blanks(cells_);
    return cells_.size() >= 2 && std::all_of(cells_.begin(), cells_.end(), CellNumbers::is_number);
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
  row_is_waiting_ = true;
}

bool CsvTable::next_row() {
  if (std::exchange(row_is_waiting_, false)) return true;
  while (const auto line = lines_.next()) {
    if (is_blank(*line)) continue;
    if (is_comment(*line)) {
      const bool is_like_a_row = split_cells(*line, separator_, cells_) &&
                                 cells_.size() == header_.size() &&
                                 std::any_of(cells_.begin(), cells_.end(), CellNumbers::is_number);
      commented_rows_ += is_like_a_row ? 1 : 0;
      continue;
    }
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
  throw InputError("{}: a quote is never closed", start);
}

std::string_view CsvTable::cell(Column column) const {
  const auto index = columns_.index(column);
  return index && *index < cells_.size() ? cells_[*index] : std::string_view();
}

}  // namespace spherelab
