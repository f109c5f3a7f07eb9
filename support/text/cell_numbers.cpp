#include "support/text/cell_numbers.h"

#include <algorithm>
#include <array>

#include "support/input_error.h"
#include "support/text/numbers.h"

namespace spherelab {
namespace {

char other_mark(char mark) { return mark == '.' ? ',' : '.'; }

/// As "-12,345,678" is.
bool is_grouped(std::string_view whole, char separator) {
  const std::size_t first = std::min(whole.find_first_of("0123456789"), whole.size());
  const std::string_view digits = whole.substr(first);
  if (digits.size() < 5 || digits.size() % 4 == 0 || digits.starts_with('0')) return false;
  for (std::size_t i = 0; i < digits.size(); ++i) {
    const bool is_digit = digits[i] >= '0' && digits[i] <= '9';
    if ((digits.size() - i) % 4 == 0 ? digits[i] != separator : !is_digit) return false;
  }
  return true;
}

std::optional<double> to_number_with(char mark, std::string_view cell) {
  const char separator = other_mark(mark);
  const bool has_groups = cell.find(separator) != std::string_view::npos;
  if (mark == '.' && !has_groups) return to_number(cell);
  std::string plain(cell);
  if (has_groups) {
    const std::size_t end = std::min(cell.find(mark), cell.size());
    if (cell.rfind(separator) > end || !is_grouped(cell.substr(0, end), separator))
      return std::nullopt;
    std::erase(plain, separator);
  }
  std::ranges::replace(plain, ',', '.');
  return to_number(plain);
}

/// What a cell would be taken for on its own.
struct OwnMark {
  std::optional<char> mark;
  bool has_groups = false;
};

OwnMark mark_in(std::string_view cell) {
  const auto is_mark = [](char c) { return c == '.' || c == ','; };
  const auto* const first = std::ranges::find_if(cell, is_mark);
  if (first == cell.end()) return {};
  if (std::none_of(first + 1, cell.end(), is_mark)) return {*first};
  return {other_mark(*first), true};
}

}  // namespace

CellNumbers::CellNumbers(DecimalMark mark)
    : is_given_(mark != DecimalMark::kAuto), has_groups_(is_given_) {
  if (is_given_) mark_ = mark == DecimalMark::kPoint ? '.' : ',';
}

bool CellNumbers::is_number(std::string_view cell) {
  double value = 0;
  return read_plain_number(cell, value) || to_number_with(mark_in(cell).mark.value_or('.'), cell);
}

bool CellNumbers::is_missing(std::string_view cell) {
  constexpr auto kWords = std::to_array<std::string_view>(
      {"", "na", "n/a", "n.a.", "<na>", "#n/a", "null", "none", "nil", "missing", "-", "--", "?",
       ".", "\\n", "#div/0!", "#num!", "#value!"});
  return cell.size() < 8 && has_word(kWords, lower_case(cell));
}

double CellNumbers::parse(std::string_view column, std::string_view cell) {
  if (cell.empty()) throw InputError("{} is missing", column);
  const OwnMark own = mark_in(cell);
  if (double value = 0; !own.mark && read_plain_number(cell, value)) return value;
  const bool agrees = !own.mark || !mark_ || own.mark == mark_;
  const auto number = to_number_with(mark_.value_or(own.mark.value_or('.')), cell);
  if (!number && !is_number(cell))
    throw InputError("{} must be a number, not {}", column, in_quotes(cell));
  if (!number || !(agrees || has_groups_)) {
    throw InputError(
        "{} is {}, but {} a decimal {}; use one mark, or if the other groups thousands, say which "
        "is which with --decimal",
        column, in_quotes(cell),
        is_given_       ? "--decimal asks for"
        : is_in_doubt() ? "earlier numbers seemed to have"
                        : "earlier numbers have",
        mark_ == ',' ? "comma" : "point");
  }
  if (!mark_) mark_ = own.mark;
  has_groups_ = has_groups_ || own.has_groups;
  is_proven_ = is_proven_ || (own.mark == ',' && !is_grouped(cell, ','));
  return *number;
}

}  // namespace spherelab
