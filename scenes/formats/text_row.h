#pragma once

#include <string_view>

#include "scenes/formats/row.h"
#include "scenes/particles/reading.h"
#include "support/text/cell_numbers.h"
#include "support/text/cells.h"
#include "support/text/lines.h"

namespace spherelab {

/// The present row of a table in text: a Row, as row.h describes it.
class TextRow {
 public:
  TextRow(const Columns& columns, DecimalMark mark) : columns_(&columns), numbers_(mark) {}

  const Columns& columns() const { return *columns_; }
  Cells& cells() { return cells_; }

  std::string_view spelling(Column column) const { return text(column); }
  std::string_view text(Column column) const {
    const std::size_t index = columns_->index(column);
    return index < cells_.size() ? cells_.all()[index] : std::string_view();
  }
  bool is_given(Column column) const { return !text(column).empty(); }
  bool is_number(Column column) const { return CellNumbers::is_number(text(column)); }
  bool is_missing(Column column) const { return CellNumbers::is_missing(text(column)); }

  double number(Column column) {
    const std::string_view cell = text(column);
    double value = 0;
    return numbers_.read_plain(cell, value) ? value : numbers_.parse(columns_->title(column), cell);
  }

  /// A comma that parts the cells is seldom the decimal mark too, so there a doubt is an
  /// InputError.
  void note_decimal_mark(char separator, std::string_view file, Reading& reading) const;

  bool operator==(const TextRow& other) const { return numbers_ == other.numbers_; }

 private:
  const Columns* columns_;
  Cells cells_;
  CellNumbers numbers_;
};

/// Parses rows of words between blanks, for `read_rows`.
struct WordRows {
  TextRow row;
  bool allows_more_words = false;
  const Cell* scale = nullptr;  ///< If positions are fractions of a box.

  static bool is_row(std::string_view line) { return has_content(line); }
  void read(std::string_view line, FrameBuilder& frame);

  /// Completes the frame that it has read, but for the meaning of its labels.
  void finish(Particles& particles, std::string_view file, Reading& reading) const;

  bool operator==(const WordRows&) const = default;
};

}  // namespace spherelab
