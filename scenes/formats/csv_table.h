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
  /// What has been read before the first row.
  struct Preamble {
    bool has_plain_header = false;  ///< One that is no comment.
    int titles = 0;
    std::string last_title, first_place, last_place;
  };

  void find_header(std::vector<std::string>& notes);
  bool try_as_header(std::string_view line, bool is_commented, Preamble& above);
  bool begin_rows(std::string_view line, const Preamble& above, std::vector<std::string>& notes);
  bool try_as_numbers(std::string_view line);
  void assume_header(std::string_view line_above, const std::string& place_above);
  bool pass_comment(std::string_view line);
  void split_row(std::string_view line);

  LineReader lines_;
  char separator_ = ',';
  std::vector<std::string> header_;
  CsvColumns columns_{header_};
  std::vector<std::string> cells_;
  std::size_t commented_rows_ = 0;
  std::string header_place_;
  std::optional<std::string_view> waiting_line_;  ///< Finding the header reads the first row.
};

}  // namespace spherelab
