#include "backends/compile/source_tokens.h"

#include <algorithm>

namespace spherelab {
namespace {

bool is_decimal_digit(char c) { return c >= '0' && c <= '9'; }

bool is_word_character(char c) {
  return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_' || is_decimal_digit(c);
}

std::size_t length_of_number(std::string_view rest) {
  std::size_t end = 1;
  for (; end < rest.size(); ++end) {
    const char c = rest[end];
    const bool is_exponents_sign = (c == '+' || c == '-') && (rest[end - 1] | 0x20) == 'e';
    if (!is_word_character(c) && c != '.' && c != '\'' && !is_exponents_sign) break;
  }
  return end;
}

/// One that is not closed ends with its line, as an apostrophe under `#if 0` must.
std::size_t length_of_literal(std::string_view rest) {
  for (std::size_t end = 1; end < rest.size(); end += rest[end] == '\\' ? 2 : 1) {
    if (rest[end] == rest[0]) return end + 1;
    if (rest[end] == '\n') return end;
  }
  return rest.size();
}

/// Of what `rest` begins with: a token, a comment, a continuation or a space.
std::size_t length_of_piece(std::string_view rest) {
  if (rest.starts_with("//")) return std::min(rest.find('\n'), rest.size());
  if (rest.starts_with("/*")) return std::min(rest.find("*/", 2), rest.size() - 2) + 2;
  if (rest.starts_with("\\\n")) return 2;
  if (rest.starts_with("\\\r\n")) return 3;
  if (rest[0] == '"' || rest[0] == '\'') return length_of_literal(rest);
  if (is_decimal_digit(rest[rest[0] == '.' && rest.size() > 1 ? 1 : 0]))
    return length_of_number(rest);
  const std::string_view word(rest.begin(), std::ranges::find_if_not(rest, is_word_character));
  return std::max<std::size_t>(word.size(), 1);
}

}  // namespace

bool SourceToken::is_word() const {
  return is_word_character(text[0]) && !is_decimal_digit(text[0]);
}

std::vector<SourceToken> source_tokens(std::string_view source) {
  std::vector<SourceToken> tokens;
  std::size_t line = 1;
  bool is_in_directive = false;
  while (!source.empty()) {
    const std::string_view piece = source.substr(0, length_of_piece(source));
    source.remove_prefix(piece.size());
    is_in_directive = piece == "#" || (is_in_directive && piece != "\n");
    if (piece[0] > ' ' && piece[0] != '\\' && !piece.starts_with("//") && !piece.starts_with("/*"))
      tokens.push_back({piece, line, is_in_directive});
    line += static_cast<std::size_t>(std::ranges::count(piece, '\n'));
  }
  return tokens;
}

}  // namespace spherelab
