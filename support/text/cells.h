#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "support/text/numbers.h"

namespace spherelab {

/// A row of a table as trimmed, unquoted cells, as RFC 4180 has them. It keeps its memory from row
/// to row.
class Cells {
 public:
  /// A space as `separator` stands for any run of blanks, no-break spaces among them. The cells are
  /// valid as long as `row` is, until the next call. Returns false if a quote does not close at the
  /// end of its cell.
  bool split(std::string_view row, char separator);
  void drop_trailing_blanks();

  std::span<const std::string_view> all() const { return cells_; }
  std::size_t size() const { return cells_.size(); }

 private:
  void split_at_blanks(std::string_view row);
  void split_at(std::string_view row, char separator);
  bool split_quoted(std::string_view row, char separator);
  /// Makes a cell of the quoted text at the start of `row`. Returns false if it never closes.
  bool take_quoted(std::string_view& row);

  std::vector<std::string_view> cells_;
  std::string unquoted_, respaced_;
};

/// `Cells::split`, for cells that outlive their row.
bool split_cells(std::string_view row, char separator, std::vector<std::string>& cells);
std::vector<std::string> words_of(std::string_view line);

}  // namespace spherelab
