#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "scenes/formats/csv_columns.h"
#include "scenes/text/line_reader.h"

namespace spherelab {

/// The rows of a table as people save it. It finds the separator and the header, and passes over
/// titles, comments and blank rows.
class CsvTable {
 public:
  /// Reads as far as the header. Guesses go to `notes`.
  CsvTable(const std::filesystem::path& path, std::vector<std::string>& notes);

  const CsvColumns& columns() const { return columns_; }

  /// Moves to the next row of data. Returns false at the end.
  bool next_row();

  /// Of the present row; empty if the table has no such column.
  std::string_view cell(Column column) const;

  /// Comments so far that have the shape of a row, and may be data such as "#12,0,0,0".
  std::size_t commented_rows() const { return commented_rows_; }

  /// "file:line" of the present row.
  std::string place() const { return lines_.place(); }

 private:
  void find_header(std::vector<std::string>& notes);
  bool try_as_header(std::string_view line);
  bool try_as_numbers(std::string_view line);
  void assume_header(std::string_view line_above, const std::string& place_above);
  void split_row(std::string_view line);

  LineReader lines_;
  char separator_ = ',';
  std::vector<std::string> header_;
  CsvColumns columns_{header_};
  std::vector<std::string> cells_;
  std::size_t commented_rows_ = 0;
  bool row_is_waiting_ = false;  ///< With no header, finding that out reads the first row.
};

}  // namespace spherelab
