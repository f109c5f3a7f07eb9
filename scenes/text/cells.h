#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace spherelab {

/// Cuts a row of a table into trimmed, unquoted cells, as RFC 4180 has them. A space as
/// `separator` stands for any run of blanks. Returns false if a quote does not close at the end of
/// its cell.
bool split_cells(std::string_view row, char separator, std::vector<std::string>& cells);

/// Reads the numbers of one table, which may use a decimal point or a decimal comma but not both:
/// beside 0.5, the cell 1,234 could mean two things.
class CellNumbers {
 public:
  static bool is_number(std::string_view cell);

  /// Throws an InputError that names `column`.
  double parse(std::string_view column, std::string_view cell);

  bool uses_decimal_comma() const { return mark_ == ','; }

 private:
  std::optional<char> mark_;
};

}  // namespace spherelab
