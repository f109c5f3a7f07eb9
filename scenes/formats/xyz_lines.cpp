#include "scenes/formats/xyz_lines.h"

#include <algorithm>

#include "scenes/formats/format.h"
#include "scenes/particles/normalize.h"
#include "support/text/cell_numbers.h"
#include "support/text/cells.h"

namespace spherelab {
namespace {

/// As an element's symbol is, with or without a number.
bool is_short_label(std::string_view word) {
  const auto letters = std::ranges::find_if_not(word, is_letter) - word.begin();
  return letters == 1 || letters == 2;
}

/// What leads the vectors of a lattice, in AMS and in Gaussian.
bool is_lattice_word(std::string_view word) {
  return starts_in_any_case(word, "VEC") || lower_case(word) == "tv";
}

/// As "Dipole" is, and no atom's or bead's name.
bool is_long_word(std::string_view word) {
  return std::ranges::find_if_not(word, is_letter) - word.begin() > 4;
}

bool looks_like_an_atom(const XyzWords& words) {
  if (words.size() < 4 || !std::all_of(&words[1], &words[3] + 1, CellNumbers::is_number))
    return false;
  const auto has_point = [](const std::string& word) {
    return word.find('.') != std::string::npos;
  };
  return is_short_label(words[0]) ||
         (is_count(words[0]) && std::all_of(&words[1], &words[3] + 1, has_point));
}

}  // namespace

bool is_count_line(std::string_view line) {
  if (is_count(line)) return true;
  const XyzWords words = words_of(line.substr(0, line.find('#')));
  return words.size() == 2 && is_count(words[0]) && length_unit_called(words[1]);
}

bool is_particle(const XyzWords& words, const XyzWords& row) {
  if (words.size() < 3 || is_lattice_word(words[0])) return false;
  return looks_like_an_atom(words) ||
         (!row.empty() &&
          std::ranges::equal(words, row, {}, CellNumbers::is_number, CellNumbers::is_number) &&
          !(is_short_label(row[0]) && is_long_word(words[0])));
}

bool is_bond(const XyzWords& words) {
  return (words.size() == 2 || words.size() == 3) && is_count(words[0]) && is_count(words[1]);
}

}  // namespace spherelab
