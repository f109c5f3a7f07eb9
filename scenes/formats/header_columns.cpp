#include "scenes/formats/header_columns.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "scenes/particles/normalize.h"
#include "support/input_error.h"

namespace spherelab {
namespace {

constexpr std::array<std::string_view, 3> kElementColumns{"element", "species", "symbol"};

bool has_position(const std::vector<std::string>& names) {
  return has_word(names, "x") && has_word(names, "y") && has_word(names, "z");
}

std::vector<std::string> bare_names(std::span<const std::string> header) {
  std::vector<std::string> names;
  for (const std::string_view cell : header) names.push_back(lower_case(without_unit(cell)));
  return names;
}

/// "x" for "x coord", "position.x" or "points:0", and "radius" for "particle radius".
std::string without_filler(const std::string& name) {
  constexpr auto kFillers = std::to_array<std::string_view>(
      {"coordinates", "coordinate", "coords", "coord", "positions", "position", "pos", "points",
       "point", "centroid", "center", "centre", "location", "particle", "sphere"});
  std::string rest = name;
  std::erase_if(rest,
                [](char c) { return std::string_view(" _-.:").find(c) != std::string_view::npos; });
  const std::size_t size = rest.size();
  for (const std::string_view filler : kFillers) {
    if (const std::size_t at = rest.find(filler); at != std::string::npos)
      rest.erase(at, filler.size());
  }
  if (rest.size() == size) return name;
  if (rest == "0" || rest == "1" || rest == "2") return {static_cast<char>('x' + (rest[0] - '0'))};
  return has_word(std::array<std::string_view, 5>{"x", "y", "z", "radius", "diameter"}, rest)
             ? rest
             : name;
}

/// Only where no column has the plain name.
void drop_fillers(std::vector<std::string>& names) {
  if (!has_position(names)) {
    // ParaView's own come before any array of the user's.
    const bool has_points = has_word(names, "points:0") || has_word(names, "points_0");
    for (std::string& name : names) {
      const std::string plain = without_filler(name);
      if (plain.size() == 1 && (!has_points || name.starts_with("points"))) name = plain;
    }
  }
  if (!has_word(names, "radius") && !has_word(names, "r") && !has_word(names, "diameter")) {
    const auto size = std::ranges::find_if(names, [](const std::string& name) {
      return without_filler(name) == "radius" || without_filler(name) == "diameter";
    });
    if (size != names.end()) *size = without_filler(*size);
  }
}

std::vector<std::string> plain_names(std::span<const std::string> header) {
  std::vector<std::string> names = bare_names(header);
  drop_fillers(names);
  // Beside g and b, r is red. Alone, it is the radius.
  const bool is_rgb = has_word(names, "r") && has_word(names, "g") && has_word(names, "b");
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
  return has_position(plain_names(header));
}

bool names_x_y_and_z(std::span<const std::string> header) {
  return has_position(bare_names(header));
}

Columns columns_of_header(const std::vector<std::string>& header, std::string_view source) {
  Columns columns(header);
  assign_by_name(columns, source);
  for (const Column axis : {Column::kX, Column::kY, Column::kZ}) {
    if (!columns.has(axis)) throw InputError("{} has no column {}", source, kColumnNames.of(axis));
  }
  const auto units = length_units(columns);
  if (units.size() > 1) {
    throw InputError("{} has lengths in {} and in {}; convert them to one unit", source,
                     *units.begin(), *units.rbegin());
  }
  // Elsewhere the unit does not matter, and AU may be the astronomical one.
  if (!units.empty() && names_elements(columns))
    columns.unit = length_unit_called(*units.begin()).value_or(LengthUnit::kAuto);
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
    reading.notes.add(file, fmt::format("nothing uses the columns {}", fmt::join(unused, ", ")));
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
