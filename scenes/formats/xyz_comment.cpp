#include "scenes/formats/xyz_comment.h"

#include <algorithm>
#include <array>

#include "scenes/formats/moment.h"
#include "scenes/particles/cell.h"
#include "scenes/particles/normalize.h"
#include "support/input_error.h"
#include "support/limits.h"
#include "support/text/cells.h"
#include "support/text/lines.h"
#include "support/text/names.h"

namespace spherelab {
namespace {

/// The length of the word, or of the text in quotes or brackets, that `text` begins with.
std::size_t value_length(std::string_view text) {
  int depth = 0;
  bool is_quoted = false;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const char c = text[i];
    if (c == '\\') ++i;
    if (c == '"' || (c == '\'' && text[0] == c)) is_quoted = !is_quoted;
    if (is_quoted) continue;
    if (c == '[' || c == '{') ++depth;
    if (c == ']' || c == '}') --depth;
    if (is_space(c) && depth <= 0) return i;
  }
  return text.size();
}

/// What follows `key`, which is in capitals, and `sign`.
std::optional<std::string_view> value_in(std::string_view line, std::string_view key, char sign) {
  // Most comments have none of the keys, and there may be millions of them.
  const auto is_same = [](char c, char capital) { return (c & ~0x20) == capital; };
  if (std::search(line.begin(), line.end(), key.begin(), key.end(), is_same) == line.end())
    return std::nullopt;
  for (; !(line = trim(line)).empty(); line.remove_prefix(value_length(line))) {
    if (!starts_in_any_case(line, key)) continue;
    std::string_view rest = trim(line.substr(key.size()));
    if (!rest.starts_with(sign)) continue;
    rest = trim(rest.substr(1));
    return rest.substr(0, value_length(rest));
  }
  return std::nullopt;
}

/// The items of a value, whichever way they are quoted, bracketed and parted.
std::vector<std::string> items_of(std::string_view value) {
  std::string plain(value);
  std::replace_if(
      plain.begin(), plain.end(),
      [](char c) { return std::string_view("\"'[]{},:").find(c) != std::string_view::npos; }, ' ');
  return words_of(plain);
}

/// Nothing unless `value` is `count` numbers.
std::vector<double> numbers_of(std::string_view value, std::size_t count) {
  std::vector<double> numbers;
  for (const std::string& item : items_of(value)) {
    const auto number = to_number(item);
    if (!number) return {};
    numbers.push_back(*number);
  }
  return numbers.size() == count ? numbers : std::vector<double>();
}

void add_components(std::vector<std::string>& columns, const std::string& name, std::size_t width) {
  const std::string lower = lower_case(name);
  if (width == 1) {
    columns.push_back(name);
  } else if (width == 3 && (lower == "pos" || lower == "position" || lower == "positions")) {
    columns.insert(columns.end(), {"x", "y", "z"});
  } else if (width == 3) {
    for (const char part : std::string_view(lower == "color" ? "rgb" : "xyz")) {
      columns.push_back(name + '.' + part);
    }
  } else {
    for (std::size_t i = 0; i < width; ++i) columns.push_back(fmt::format("{}[{}]", name, i));
  }
}

std::vector<std::string> extended_columns(std::string_view properties) {
  const std::vector<std::string> items = items_of(properties);
  if (items.empty() || items.size() % 3 != 0) {
    throw InputError("Properties must be a list of NAME:TYPE:WIDTH, not {}", in_quotes(properties));
  }
  std::vector<std::string> columns;
  for (std::size_t i = 0; i < items.size() && columns.size() <= limits::kColumns; i += 3) {
    if (items[i].size() > limits::kLabelBytes) {
      throw InputError("the name {} is too long", in_quotes(items[i]));
    }
    add_components(columns, items[i],
                   parse_whole("a property's width", items[i + 2], 1, limits::kColumns));
  }
  // Here Z is the atomic number, which only its letter case tells from the coordinate.
  if (std::ranges::count(columns, "z") > 0) {
    std::ranges::replace(columns, std::string("Z"), std::string("atomic_number"));
  }
  return columns;
}

/// Nothing if the comment only happens to have the word "columns" in it.
std::vector<std::string> atooms_columns(std::string_view list) {
  std::vector<std::string> columns;
  for (const std::string& name : items_of(list)) {
    const bool is_vector =
        name == "pos" || name == "position" || name == "vel" || name == "velocity";
    add_components(columns, name == "id" || name == "name" || name == "species" ? "type" : name,
                   is_vector ? 3 : 1);
  }
  if (std::ranges::count(columns, "z") == 0) columns.clear();
  return columns;
}

std::optional<Cell> declared_cell(std::string_view line) {
  if (const auto lattice = value_in(line, "LATTICE", '=')) {
    const std::vector<double> n = numbers_of(*lattice, 9);
    if (n.empty()) return std::nullopt;  // Such as lattice=fcc in a plain comment.
    std::vector<double> origin = numbers_of(value_in(line, "ORIGIN", '=').value_or(""), 3);
    origin.resize(3);
    return checked_cell({origin[0], origin[1], origin[2]},
                        {{{n[0], n[1], n[2]}, {n[3], n[4], n[5]}, {n[6], n[7], n[8]}}});
  }
  const std::vector<double> n = numbers_of(value_in(line, "CELL", ':').value_or(""), 3);
  if (n.empty()) return std::nullopt;
  // atooms centres its cell on the origin.
  return checked_cell(Vec3d{n[0], n[1], n[2]} * -0.5, {{{n[0], 0, 0}, {0, n[1], 0}, {0, 0, n[2]}}});
}

/// There is no standard, and a comment may as well give the unit of an energy or a step.
void find_unit(std::string_view line, XyzComment& comment) {
  constexpr std::string_view kBreaks = " \t=:,;.{}()[]\"'#";
  constexpr std::array<std::string_view, 4> kKeys{"unit", "units", "length_unit", "length_units"};
  const std::string text = lower_case(line);
  const auto has = [&](std::string_view part) { return text.find(part) != std::string::npos; };
  const bool names_angstroms = has("angstr");
  if (!has("bohr") && !has("unit") && !has("{")) {
    if (names_angstroms) comment.unit = LengthUnit::kAngstrom;
    return;
  }
  std::string_view before;
  for (std::size_t end = 0, at = 0;
       (at = text.find_first_not_of(kBreaks, end)) != std::string::npos;) {
    end = std::min(text.find_first_of(kBreaks, at), text.size());
    const std::string_view word = std::string_view(text).substr(at, end - at);
    const char opener = at > 0 ? text[at - 1] : '(';
    const bool is_bohr = word == "bohr" || word == "bohrs";
    const bool is_of_ipi = opener == '{' && (before == "positions" || before == "x_centroid");
    const bool is_keyed = has_word(kKeys, before);
    const bool ends_it = is_bohr && (before == "in" || opener == '(' || opener == '[') &&
                         text.find_first_not_of(kBreaks, end) == std::string::npos;
    if (is_of_ipi || (!names_angstroms && ((is_keyed && word != "au") || ends_it))) {
      comment.unit = length_unit_called(word).value_or(comment.unit);
    }
    comment.mentions_bohr = comment.mentions_bohr || (is_bohr && opener != '{') ||
                            (is_keyed && word == "au") ||
                            (before == "atomic" && word.starts_with("unit"));
    before = word;
  }
}

}  // namespace

XyzComment parse_xyz_comment(std::string_view line) {
  XyzComment comment{{}, declared_cell(line)};
  if (const auto properties = value_in(line, "PROPERTIES", '=')) {
    comment.columns = extended_columns(*properties);
  } else if (const auto list = value_in(line, "COLUMNS", ':')) {
    comment.columns = atooms_columns(*list);
  }
  find_unit(line, comment);
  comment.moment = moment_in(line, "");
  return comment;
}

}  // namespace spherelab
