#include "scenes/formats/spaced_names.h"

#include <fmt/format.h>

#include <algorithm>

#include "scenes/formats/header_columns.h"
#include "support/input_error.h"
#include "support/text/cell_numbers.h"

namespace spherelab {
namespace {

constexpr auto kBodyWords = std::to_array<std::string_view>(
    {"particle", "atom", "sphere", "point", "grain", "bead", "molecule", "body", "node"});
constexpr auto kSerialWords =
    std::to_array<std::string_view>({"id", "identifier", "index", "number", "no", "no.", "#"});
constexpr auto kTraitWords =
    std::to_array<std::string_view>({"type", "name", "label", "radius", "diameter"});
constexpr auto kAxisWords = std::to_array<std::string_view>({"x", "y", "z"});
constexpr auto kPlaceWords = std::to_array<std::string_view>(
    {"position", "positions", "coordinates", "center", "centre", "centroid", "location"});
/// Only beside every axis: alone, coord is a coordination number.
constexpr auto kShortPlaceWords = std::to_array<std::string_view>({"pos", "coord", "coordinate"});

/// Two words that may be one name.
struct Phrase {
  std::size_t first;
  bool is_often_two;  ///< As "atom type" is: the atom's number, and its type.
};

std::vector<Phrase> phrases_in(const std::vector<std::string>& words) {
  std::vector<std::string> bare;
  bare.reserve(words.size());
  for (const std::string& word : words) bare.push_back(lower_case(without_unit(word)));
  const auto is_beside_every_axis = [&](const std::string& word) {
    return (has_word(kPlaceWords, word) || has_word(kShortPlaceWords, word)) &&
           std::ranges::count(bare, word) == 3;
  };
  std::vector<Phrase> phrases;
  for (std::size_t i = 1; i < bare.size(); ++i) {
    const std::string& left = bare[i - 1];
    const std::string& right = bare[i];
    const bool is_trait = has_word(kBodyWords, left) && has_word(kTraitWords, right);
    const bool is_serial = has_word(kBodyWords, left) && has_word(kSerialWords, right);
    const bool is_axis = has_word(kAxisWords, right)
                             ? has_word(kPlaceWords, left) || is_beside_every_axis(left)
                             : has_word(kAxisWords, left) && is_beside_every_axis(right);
    if (!is_trait && !is_serial && !is_axis) continue;
    phrases.push_back({i - 1, is_trait});
    ++i;
  }
  return phrases;
}

std::string spelled(const Phrase& phrase, const std::vector<std::string>& words) {
  return words[phrase.first] + ' ' + words[phrase.first + 1];
}

/// Whether a column that is read comes after the one at `index`.
bool any_is_read_after(std::size_t index, const Columns& columns) {
  while (++index < columns.size()) {
    if (columns.has_meaning(index)) return true;
  }
  return false;
}

/// A row may leave out its last cells, but any word that means nothing may be half a name.
void refuse_split_names(const Columns& columns, std::size_t width) {
  for (std::size_t i = 0; i < columns.size(); ++i) {
    if (columns.has_meaning(i) || !any_is_read_after(i, columns)) continue;
    throw InputError(
        "the header has {} words, but a row has {} cells; if a name has a space in it, name the "
        "columns with --columns",
        columns.size(), width);
  }
}

/// With a cell for every word, a phrase is two names, or else the last column has none.
void weigh_phrases(const Columns& columns, const std::vector<std::string>& row,
                   std::string_view place, Reading& reading) {
  for (const Phrase& phrase : phrases_in(columns.names())) {
    if (!any_is_read_after(phrase.first, columns)) continue;
    const std::string name = in_quotes(spelled(phrase, columns.names()));
    if (!phrase.is_often_two && CellNumbers::is_number(row[phrase.first])) {
      throw InputError(
          "{} may name one column or two, since a row has {} cells; name the columns with "
          "--columns",
          name, row.size());
    }
    reading.notes.add(place, fmt::format("took {} as two columns, since a row has {} cells; "
                                         "--columns names them otherwise",
                                         name, row.size()));
  }
}

}  // namespace

std::vector<std::string> with_phrases_joined(const std::vector<std::string>& words) {
  std::vector<std::string> names;
  auto rest = words.begin();
  for (const Phrase& phrase : phrases_in(words)) {
    const auto first = words.begin() + static_cast<std::ptrdiff_t>(phrase.first);
    names.insert(names.end(), rest, first);
    names.push_back(spelled(phrase, words));
    rest = first + 2;
  }
  names.insert(names.end(), rest, words.end());
  return names;
}

Columns columns_of_words(const std::vector<std::string>& words, const std::vector<std::string>& row,
                         std::string_view place, Reading& reading) {
  Columns columns = columns_of_header(words, "the header");
  if (row.empty()) return columns;
  if (const auto names = with_phrases_joined(words);
      names.size() < words.size() && names.size() == row.size()) {
    reading.notes.add(place, fmt::format("took the columns to be {}, since a row has {} cells",
                                         fmt::join(names, ", "), row.size()));
    return columns_of_header(names, "the header");
  }
  Columns in_use = columns;
  in_use.ask_for(reading.options().wanted);
  if (row.size() < words.size()) {
    refuse_split_names(in_use, row.size());
  } else {
    weigh_phrases(in_use, row, place, reading);
  }
  return columns;
}

}  // namespace spherelab
