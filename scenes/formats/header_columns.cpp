#include "scenes/formats/header_columns.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "support/input_error.h"

namespace spherelab {
namespace {

constexpr std::array<std::string_view, 3> kElementColumns{"element", "species", "symbol"};

std::vector<std::string> plain_names(std::span<const std::string> header) {
  std::vector<std::string> names;
  for (const std::string_view cell : header) names.push_back(lower_case(without_unit(cell)));
  // Beside g and b, r is red. Alone, it is the radius.
  const auto has = [&](std::string_view name) {
    return std::ranges::find(names, name) != names.end();
  };
  const bool is_rgb = has("r") && has("g") && has("b");
  for (std::string& name : names) {
    if (name == "r") name = is_rgb ? "red" : "radius";
    if (name == "g" && is_rgb) name = "green";
    if (name == "b" && is_rgb) name = "blue";
  }
  return names;
}

void assign_by_name(Columns& columns, std::string_view source) {
  const std::vector<std::string> names = plain_names(columns.names());
  for (std::size_t i = 0; i < kColumnNames.words.size(); ++i) {
    const std::string_view word = kColumnNames.words[i];
    const auto found = std::ranges::find(names, word);
    if (found == names.end()) continue;
    if (std::count(found, names.end(), word) > 1) {
      throw InputError("{} has two columns for {}", source, word);
    }
    columns.assign(static_cast<Column>(i), static_cast<std::size_t>(found - names.begin()));
  }
  columns.assign(Column::kType, {kElementColumns[0], kElementColumns[1], kElementColumns[2]});
}

std::set<std::string> length_units(const Columns& columns) {
  std::set<std::string> units;
  for (const Column column :
       {Column::kX, Column::kY, Column::kZ, Column::kRadius, Column::kDiameter}) {
    if (!columns.has(column)) continue;
    const std::string_view name = columns.names()[columns.index(column)];
    const std::size_t open = name.find_first_of("([");
    if (open == std::string_view::npos) continue;
    units.insert(lower_case(trim(name.substr(open + 1, name.find_first_of(")]") - open - 1))));
  }
  return units;
}

}  // namespace

bool names_a_position(std::span<const std::string> header) {
  const std::vector<std::string> names = plain_names(header);
  const auto has = [&](std::string_view name) { return std::ranges::count(names, name) > 0; };
  return has("x") && has("y") && has("z");
}

Columns columns_of_header(const std::vector<std::string>& header, std::string_view source) {
  Columns columns(header);
  assign_by_name(columns, source);
  for (const Column axis : {Column::kX, Column::kY, Column::kZ}) {
    if (!columns.has(axis)) throw InputError("{} has no column {}", source, kColumnNames.of(axis));
  }
  if (const auto units = length_units(columns); units.size() > 1) {
    throw InputError("{} has lengths in {} and in {}; convert them to one unit", source,
                     *units.begin(), *units.rbegin());
  }
  if (columns.has(Column::kRadius) && columns.has(Column::kDiameter)) {
    throw InputError("{} has both a radius and a diameter; keep one", source);
  }
  const bool has_red = columns.has(Column::kRed);
  if (has_red != columns.has(Column::kGreen) || has_red != columns.has(Column::kBlue)) {
    throw InputError("{} needs all of red, green and blue, or none", source);
  }
  return columns;
}

Columns columns_of_option(const std::vector<std::string>& names, std::size_t width) {
  if (names.size() != width) {
    throw InputError("--columns has {} names, but a row has {} columns", names.size(), width);
  }
  return columns_of_header(names, "--columns");
}

void note_unused(const Columns& columns, std::string_view file, Reading& reading) {
  std::vector<std::string> unused;
  for (std::size_t i = 0; i < columns.size(); ++i) {
    const std::string& name = columns.names()[i];
    if (name.empty() || columns.has_meaning(i)) continue;
    auto near = nearest_name(without_unit(name), kColumnNames.words);
    if (near && columns.has(kColumnNames.parse(*near))) near.reset();
    unused.push_back(in_quotes(name) +
                     (near ? fmt::format(" (did you mean {}?)", in_quotes(*near)) : ""));
  }
  if (!unused.empty()) {
    reading.notes.add(file, fmt::format("ignored the columns {}", fmt::join(unused, ", ")));
  }
  if (!columns.has(Column::kMaterial) &&
      (columns.has(Column::kFuzz) || columns.has(Column::kIor))) {
    reading.notes.add(file, "fuzz and ior do nothing without a material column");
  }
}

bool names_elements(const Columns& columns) {
  if (!columns.has(Column::kType)) return false;
  const std::string name = lower_case(columns.names()[columns.index(Column::kType)]);
  return std::ranges::find(kElementColumns, name) != kElementColumns.end();
}

}  // namespace spherelab
