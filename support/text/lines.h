#pragma once

#include <algorithm>
#include <cstddef>
#include <string_view>

namespace spherelab {

/// Whole lines that follow each other in a file.
struct Lines {
  std::string_view text;
  std::size_t first_number = 1;
};

/// Removes the first line from `text`, and returns it without its LF or CRLF.
inline std::string_view take_line(std::string_view& text) {
  std::string_view line = text.substr(0, text.find('\n'));
  text.remove_prefix(std::min(line.size() + 1, text.size()));
  while (line.ends_with('\r')) line.remove_suffix(1);
  return line;
}

inline bool is_space(char c) { return c == ' ' || c == '\t'; }

inline bool is_letter(char c) { return (c | 0x20) >= 'a' && (c | 0x20) <= 'z'; }

/// Whether `line` is neither blank nor a # comment.
inline bool has_content(std::string_view line) {
  for (const char c : line) {
    if (!is_space(c)) return c != '#';
  }
  return false;
}

/// What stands in the columns from `start`, without padding; the line may end before they do.
inline std::string_view field(std::string_view line, std::size_t start, std::size_t width) {
  line = line.substr(std::min(start, line.size()), width);
  while (line.starts_with(' ')) line.remove_prefix(1);
  while (line.ends_with(' ')) line.remove_suffix(1);
  return line;
}

/// `prefix` is in capitals.
inline bool starts_in_any_case(std::string_view line, std::string_view prefix) {
  const auto same = [](char capital, char c) {
    return c == capital || (c >= 'a' && c <= 'z' && c - 'a' + 'A' == capital);
  };
  return line.size() >= prefix.size() &&
         std::equal(prefix.begin(), prefix.end(), line.begin(), same);
}

}  // namespace spherelab
