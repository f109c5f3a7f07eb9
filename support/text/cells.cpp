#include "support/text/cells.h"

#include <algorithm>
#include <bit>
#include <utility>

#include "support/text/eight_bytes.h"
#include "support/text/lines.h"
#include "support/text/names.h"

namespace spherelab {
namespace {

/// Only a cell that begins or ends with one of these can need trimming.
bool may_be_padding(char c) { return static_cast<signed char>(c) <= ' '; }

inline std::string_view trimmed(std::string_view cell) {
  const bool is_bare =
      cell.empty() || !(may_be_padding(cell.front()) || may_be_padding(cell.back()));
  return is_bare ? cell : trim(cell);
}

/// Calls `take` with each piece of `row` between characters that are `one` or `other`.
template <class Take>
void for_each_piece(std::string_view row, char one, char other, Take take) {
  using namespace eight_bytes;
  const char* start = row.data();
  for (std::string_view rest = row; !rest.empty();) {
    const char* const window = rest.data();
    const auto bits_of = [=](std::uint64_t bytes) {
      return gathered(where(bytes, one) | where(bytes, other));
    };
    std::uint64_t separators = 0;  // A bit for each character.
    int shift = 0;
    for (; shift < 64 && rest.size() >= 8; shift += 8, rest.remove_prefix(8)) {
      separators |= bits_of(at(rest.data())) << shift;
    }
    if (shift < 64) separators |= bits_of(first(std::exchange(rest, {}))) << shift;
    for (; separators != 0; separators &= separators - 1) {
      const char* const end = window + std::countr_zero(separators);
      take({start, end});
      start = end + 1;
    }
  }
  take({start, row.data() + row.size()});
}

}  // namespace

bool Cells::split(std::string_view row, char separator) {
  cells_.clear();
  if (separator == ' ' && row.find(kNoBreakSpace[0]) != std::string_view::npos) {
    row = respaced_ = with_plain_spaces(row);
  }
  if (row.find('"') != std::string_view::npos) return split_quoted(row, separator);
  if (separator == ' ') {
    split_at_blanks(row);
  } else {
    split_at(row, separator);
  }
  return true;
}

void Cells::drop_trailing_blanks() {
  while (!cells_.empty() && cells_.back().empty()) cells_.pop_back();
}

void Cells::split_at_blanks(std::string_view row) {
  for_each_piece(row, ' ', '\t', [&](std::string_view piece) {
    if (!piece.empty()) cells_.emplace_back(piece.data(), piece.size());
  });
}

void Cells::split_at(std::string_view row, char separator) {
  for_each_piece(row, separator, separator, [&](std::string_view piece) {
    piece = trimmed(piece);
    cells_.emplace_back(piece.data(), piece.size());
  });
}

bool Cells::split_quoted(std::string_view row, char separator) {
  const auto separates = [&](char c) { return separator == ' ' ? is_space(c) : c == separator; };
  if (separator == ' ') row = trim(row);
  unquoted_.clear();
  unquoted_.reserve(row.size());  // So that cells can point into it while it grows.
  while (true) {
    while (row.starts_with(' ') || (row.starts_with('\t') && separator != '\t')) {
      row.remove_prefix(1);
    }
    const bool is_quoted = row.starts_with('"');
    if (is_quoted && !take_quoted(row)) return false;
    const auto end = static_cast<std::size_t>(std::ranges::find_if(row, separates) - row.begin());
    const std::string_view plain = trimmed(row.substr(0, end));
    if (is_quoted && !plain.empty()) return false;
    if (!is_quoted) cells_.push_back(plain);
    if (end == row.size()) return true;
    row.remove_prefix(end + 1);
  }
}

bool Cells::take_quoted(std::string_view& row) {
  const std::size_t start = unquoted_.size();
  for (;; unquoted_ += '"') {
    const std::size_t close = row.find('"', 1);
    if (close == std::string_view::npos) return false;
    unquoted_ += row.substr(1, close - 1);
    row.remove_prefix(close + 1);
    if (!row.starts_with('"')) break;
  }
  cells_.push_back(trimmed(std::string_view(unquoted_).substr(start)));
  return true;
}

bool split_cells(std::string_view row, char separator, std::vector<std::string>& cells) {
  Cells pieces;
  const bool is_closed = pieces.split(row, separator);
  cells.assign(pieces.all().begin(), pieces.all().end());
  return is_closed;
}

std::vector<std::string> words_of(std::string_view line) {
  std::vector<std::string> words;
  split_cells(line, ' ', words);
  return words;
}

}  // namespace spherelab
