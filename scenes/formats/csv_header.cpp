#include "scenes/formats/csv_header.h"

#include <fmt/format.h>

#include <algorithm>

#include "scenes/formats/csv_lines.h"
#include "scenes/formats/header_columns.h"
#include "scenes/formats/spaced_names.h"
#include "support/failure.h"
#include "support/input_error.h"
#include "support/limits.h"
#include "support/text/cell_numbers.h"
#include "support/text/cells.h"

namespace spherelab {
namespace {

struct SplitLine {
  char separator = ',';
  std::vector<std::string> cells;
  bool is_cloud_compares = false;
  bool is_spaced = false;  ///< Then a name may be several cells.
};

/// Between spaces, "x (nm)" is still one name.
void join_units(std::vector<std::string>& cells) {
  std::vector<std::string> joined;
  for (std::string& cell : cells) {
    if (!joined.empty() && (cell.starts_with('(') || cell.starts_with('['))) {
      joined.back() += cell;
    } else {
      joined.push_back(std::move(cell));
    }
  }
  cells = std::move(joined);
}

/// NumPy writes its header as a comment, people write "# columns: x y z", YADE "#format x_y_z_r",
/// and CloudCompare "//X Y Z".
std::optional<SplitLine> as_header(std::string_view line) {
  const bool is_comment = is_comment_row(line);
  if (is_comment) line.remove_prefix(line.find_last_of("#:") + 1);
  std::vector<std::string> cells;
  for (const char separator : kSeparators) {
    if (!split_cells(line, separator, cells)) continue;
    if (separator == ' ') join_units(cells);
    const auto slashed =
        std::ranges::find_if(cells, [](const std::string& cell) { return cell.starts_with("//"); });
    const bool has_slashes = slashed != cells.end();
    if (has_slashes) *slashed = std::string(trim(slashed->substr(2)));
    if (has_slashes && separator == ' ' && slashed->empty()) cells.erase(slashed);
    if (names_a_position(cells))
      return SplitLine{separator, std::move(cells), has_slashes, separator == ' '};
  }
  if (is_comment && cells.size() == 2 && cells[0] == "format" &&
      split_cells(std::string(cells[1]), '_', cells) && names_a_position(cells))
    return SplitLine{' ', std::move(cells)};
  return std::nullopt;
}

/// Its colours are a screen's: R, G and B up to 255, or Rf, Gf and Bf up to 1.
void assign_cloud_compares_colors(Columns& columns) {
  if (columns.find("r") && columns.has(Column::kRed)) {
    columns.srgb_white = 255;
  } else if (columns.find("rf") && columns.find("gf") && columns.find("bf")) {
    columns.assign(Column::kRed, {"rf"});
    columns.assign(Column::kGreen, {"gf"});
    columns.assign(Column::kBlue, {"bf"});
    columns.srgb_white = 1;
  }
}

/// With --columns, a row may have words beside its three or more numbers.
std::optional<SplitLine> as_numbers(std::string_view line, bool allows_words) {
  for (const char separator : kSeparators) {
    std::vector<std::string> cells = filled_cells(line, separator);
    const auto numbers =
        static_cast<std::size_t>(std::ranges::count_if(cells, CellNumbers::is_number));
    if ((numbers >= 2 && numbers == cells.size()) || (allows_words && numbers >= 3)) {
      return SplitLine{separator, std::move(cells)};
    }
  }
  return std::nullopt;
}

/// As pandas names columns that were given no names. Its index has none at all.
bool counts_from_zero(std::span<const std::string> cells) {
  if (cells.front().empty()) cells = cells.subspan(1);
  for (std::size_t i = 0; i < cells.size(); ++i) {
    if (cells[i] != std::to_string(i)) return false;
  }
  return true;
}

class HeaderSearch {
 public:
  HeaderSearch(LineReader& lines, Reading& reading) : lines_(lines), reading_(reading) {}

  CsvHeader run() {
    for (std::size_t passed = 0; titles_ < limits::kTitleLines; ++passed, lines_.next()) {
      if (passed > limits::kCommentLines) {
        throw InputError("{}: more than {} lines come before the first row", lines_.name(),
                         limits::kCommentLines);
      }
      const auto line = lines_.peek([](std::string_view text) { return !is_blank_row(text); });
      if (!line) break;
      if (try_as_header(*line) || pass_comment(*line)) continue;
      if (has_plain_header_ || adopts_commented_header(*line)) return found_header();
      if (const auto row = as_numbers(*line, !chosen().empty())) return assumed_header(*row);
      last_title_ = *line;
      last_title_place_ = place();
      if (titles_++ == 0) first_title_place_ = place();
    }
    if (has_plain_header_) return found_header();
    if (titles_ == 0) throw CutShort("{} is empty", lines_.name());
    throw InputError(
        "{}: expected a header with the columns x, y and z{}, or --columns", first_title_place_,
        titles_ < limits::kTitleLines ? "" : fmt::format(" within {} lines", limits::kTitleLines));
  }

 private:
  /// The last line that names x, y and z is the header; a title may name them too.
  bool try_as_header(std::string_view line) {
    if (is_comment_row(line) && has_plain_header_) return false;
    auto header = as_header(line);
    if (!header || (!chosen().empty() && is_open_to_doubt(*header))) return false;
    titles_ += has_plain_header_ ? 1 : 0;
    has_plain_header_ = !is_comment_row(line);
    header_ = std::move(*header);
    has_colors_first_.reset();
    header_place_ = place();
    return true;
  }

  /// Then --columns overrides it, which makes a title of its line.
  bool is_open_to_doubt(const SplitLine& header) const {
    return header.is_cloud_compares || !names_x_y_and_z(header.cells) ||
           (header.separator == ' ' && (header.cells.size() > chosen().size() ||
                                        with_phrases_joined(header.cells) != header.cells));
  }

  bool pass_comment(std::string_view line) {
    if (!is_comment_row(line) || (begins_with_color(line) && has_colors_first())) return false;
    if (is_commented_row(line, header_.separator, header_.cells.size())) ++commented_rows_;
    return true;
  }

  bool has_colors_first() {
    const auto& names = chosen().empty() ? header_.cells : chosen();
    if (!has_colors_first_ && !names.empty())
      has_colors_first_ = holds_colors(names.front(), lines_.upcoming());
    return has_colors_first_.value_or(false);
  }

  /// A comment may only mention the columns. NumPy writes it as it was typed, whatever parts the
  /// rows.
  bool adopts_commented_header(std::string_view line) {
    if (!chosen().empty()) return false;
    const std::size_t words = header_.cells.size();
    const std::size_t names = header_.is_spaced ? with_phrases_joined(header_.cells).size() : words;
    for (const char separator : header_.separator + std::string(kSeparators)) {
      std::vector<std::string> cells;
      if (!split_cells(line, separator, cells)) continue;
      while (cells.size() > words && cells.back().empty()) cells.pop_back();
      if ((cells.size() == words || cells.size() == names) &&
          std::ranges::count_if(cells, CellNumbers::is_number) >= 3) {
        header_.separator = separator;
        return true;
      }
    }
    return false;
  }

  CsvHeader found_header() {
    if (!chosen().empty()) {
      throw InputError("{}: the file names its columns, so --columns does not apply",
                       header_place_);
    }
    if (titles_ > 0 || !has_plain_header_) {
      reading_.notes.add(header_place_, "took this line as the header");
    }
    if (header_.is_cloud_compares) {
      // It may give the number of points next.
      const auto next = filled_cells(lines_.peek(has_content).value_or(""), header_.separator);
      if (next.size() == 1 && CellNumbers::is_number(next[0])) lines_.next();
    }
    Columns columns = blame(header_place_, [&] {
      return header_.is_spaced
                 ? columns_of_words(header_.cells, first_row(), header_place_, reading_)
                 : columns_of_header(header_.cells, "the header");
    });
    if (header_.is_cloud_compares) assign_cloud_compares_colors(columns);
    return {header_.separator, std::move(columns), commented_rows_, has_colors_first()};
  }

  std::vector<std::string> first_row() {
    std::string_view rows = lines_.upcoming();
    std::vector<std::string> cells;
    if (!split_cells(take_line(rows), header_.separator, cells)) return {};
    while (cells.size() > header_.cells.size() && cells.back().empty()) cells.pop_back();
    return cells;
  }

  /// A comment that fits no row may be prose, unless it has x, y and z elsewhere than they would be
  /// assumed, as "# Time step X Y Z" has.
  void refuse_contrary_comment(std::size_t width) const {
    Columns said;
    if (attempt([&] { said = columns_of_header(header_.cells, "the comment"); })) return;
    const std::size_t x = said.index(Column::kX);
    const std::size_t y = said.index(Column::kY);
    const std::size_t z = said.index(Column::kZ);
    const bool has_radius_last =
        !said.has(Column::kDiameter) && (x == 0 || said.index(Column::kRadius) == z + 1);
    if (x < y && y < z && (width == 3 || has_radius_last)) return;
    throw InputError(
        "{}: the comment names {} columns, but a row has {} cells; name the columns with --columns",
        header_place_, said.size(), width);
  }

  CsvHeader assumed_header(const SplitLine& row) {
    const std::size_t width = row.cells.size();
    if (counts_from_zero(row.cells)) {
      reading_.notes.add(place(),
                         "took 0, 1, 2 as a sphere; if pandas wrote it, save with header=False");
    }
    if (!chosen().empty()) {
      if (titles_ > 0) reading_.notes.add(place(), "took this line as the first row");
      return {row.separator, blame(place(), [&] { return columns_of_option(chosen(), width); }), 0,
              has_colors_first()};
    }
    // A line with a name for every column is no title: it is a header that lacks x, y or z.
    if (const auto above = filled_cells(last_title_, row.separator); above.size() >= width) {
      try {
        columns_of_header(above, "the header");
      } catch (const InputError& error) {
        throw InputError("{}: {}; --columns names the columns anew", last_title_place_,
                         error.what());
      }
    }
    if (width != 3 && width != 4) {
      throw InputError(
          "{}: {} numbers and no header; name the columns in a first line or with --columns, as in "
          "x,y,z,radius",
          place(), width);
    }
    refuse_contrary_comment(width);
    std::vector<std::string> names{"x", "y", "z", "radius"};
    names.resize(width);
    reading_.notes.add(
        place(),
        fmt::format("no header, so the columns are taken as {}; --columns names them otherwise",
                    fmt::join(names, ", ")));
    return {row.separator, columns_of_option(names, width)};
  }

  const std::vector<std::string>& chosen() const { return reading_.options().columns; }
  std::string place() const { return lines_.place(lines_.tell().lines_before + 1); }

  LineReader& lines_;
  Reading& reading_;
  SplitLine header_;
  bool has_plain_header_ = false;  ///< One that is no comment.
  std::optional<bool> has_colors_first_;
  int titles_ = 0;
  std::size_t commented_rows_ = 0;
  std::string header_place_, last_title_, first_title_place_, last_title_place_;
};

}  // namespace

CsvHeader read_csv_header(LineReader& lines, Reading& reading) {
  return HeaderSearch(lines, reading).run();
}

bool looks_like_table(std::string_view line) { return as_header(line) || as_numbers(line, true); }

}  // namespace spherelab
