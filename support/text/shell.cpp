#include "support/text/shell.h"

#include <algorithm>
#include <cctype>
#include <utility>

namespace spherelab {

std::string shell_word(std::string_view text) {
  const auto is_plain = [](char c) {
    return std::isalnum(static_cast<unsigned char>(c)) != 0 ||
           std::string_view("_-+=:,./").find(c) != std::string_view::npos;
  };
  if (!text.empty() && std::ranges::all_of(text, is_plain)) return std::string(text);
  std::string quoted = "'";
  for (const char c : text) quoted += c == '\'' ? "'\\''" : std::string(1, c);
  return quoted + "'";
}

std::vector<std::string> shell_words(std::string_view line) {
  std::vector<std::string> words;
  bool is_between = true;
  bool is_quoted = false;
  for (std::size_t i = 0; i < line.size(); ++i) {
    const bool was_between = std::exchange(is_between, line[i] == ' ' && !is_quoted);
    if (is_between) continue;
    if (was_between) words.emplace_back();
    if (line[i] == '\'') {
      is_quoted = !is_quoted;
    } else {
      const bool escapes = line[i] == '\\' && !is_quoted && i + 1 < line.size();
      words.back() += line[escapes ? ++i : i];
    }
  }
  return words;
}

}  // namespace spherelab
