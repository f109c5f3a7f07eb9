#include "scenes/formats/csv_columns.h"

#include <algorithm>

#include "scenes/input_error.h"

namespace spherelab {
namespace {

std::vector<std::string> plain_names(std::span<const std::string> header) {
  std::vector<std::string> names;
  for (const std::string_view cell : header) {
    names.push_back(lower_case(trim(cell.substr(0, cell.find_first_of("([*")))));
  }
  // Beside g and b, r is red. Alone, it is the radius.
  const auto has = [&](std::string_view name) {
    return std::find(names.begin(), names.end(), name) != names.end();
  };
  const bool is_rgb = has("r") && has("g") && has("b");
  for (std::string& name : names) {
    if (name == "r") name = is_rgb ? "red" : "radius";
    if (name == "g" && is_rgb) name = "green";
    if (name == "b" && is_rgb) name = "blue";
  }
  return names;
}

}  // namespace

CsvColumns::CsvColumns(std::span<const std::string> header) {
  const auto& known = kColumnNames.words;
  const std::vector<std::string> names = plain_names(header);
  for (std::size_t i = 0; i < names.size(); ++i) {
    const auto column =
        static_cast<std::size_t>(std::find(known.begin(), known.end(), names[i]) - known.begin());
    if (column < known.size()) {
      if (indices_[column]) repeated_ = static_cast<Column>(column);
      indices_[column] = i;
      const std::size_t unit = header[i].find_first_of("([");
      if (static_cast<Column>(column) <= Column::kDiameter && unit != std::string::npos) {
        length_units_.insert(
            lower_case(trim(header[i].substr(unit + 1, header[i].find_first_of(")]") - unit - 1))));
      }
    } else if (!names[i].empty()) {
      const auto near = nearest_name(names[i], known);
      ignored_.push_back(in_quotes(header[i]) +
                         (near ? fmt::format(" (did you mean {}?)", in_quotes(*near)) : ""));
    }
  }
}

void CsvColumns::validate() const {
  for (const Column axis : {Column::kX, Column::kY, Column::kZ}) {
    if (!has(axis)) throw InputError("the header has no column {}", kColumnNames.of(axis));
  }
  if (repeated_) throw InputError("the header has two columns for {}", kColumnNames.of(*repeated_));
  if (length_units_.size() > 1) {
    throw InputError("the header has lengths in {} and in {}; convert them to one unit",
                     *length_units_.begin(), *length_units_.rbegin());
  }
  if (has(Column::kRadius) && has(Column::kDiameter)) {
    throw InputError("the header has both a radius and a diameter; keep one");
  }
  if (has(Column::kRed) != has(Column::kGreen) || has(Column::kRed) != has(Column::kBlue)) {
    throw InputError("the header needs all of red, green and blue, or none");
  }
}

}  // namespace spherelab
