#include "support/text/names.h"

#include <algorithm>
#include <vector>

#include "support/input_error.h"

namespace spherelab {
namespace {

/// Insertions, deletions, substitutions and swaps of neighbours each count as one slip.
std::size_t slips_between(std::string_view a, std::string_view b) {
  std::vector slips(a.size() + 1, std::vector<std::size_t>(b.size() + 1));
  for (std::size_t i = 0; i <= a.size(); ++i) {
    for (std::size_t j = 0; j <= b.size(); ++j) {
      if (i == 0 || j == 0) {
        slips[i][j] = i + j;
        continue;
      }
      slips[i][j] = std::min({slips[i - 1][j] + 1, slips[i][j - 1] + 1,
                              slips[i - 1][j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1)});
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
        slips[i][j] = std::min(slips[i][j], slips[i - 2][j - 2] + 1);
      }
    }
  }
  return slips[a.size()][b.size()];
}

constexpr std::size_t kLongestQuote = 60;

}  // namespace

std::optional<std::string_view> nearest_name(std::string_view word, NameList choices) {
  if (word.size() > kLongestQuote) return std::nullopt;
  std::optional<std::string_view> nearest;
  std::size_t fewest = word.size() / 3 + 1;
  for (const std::string_view choice : choices) {
    if (choice.size() > kLongestQuote) continue;
    const std::size_t slips = slips_between(lower_case(word), lower_case(choice));
    if (slips < fewest) {
      fewest = slips;
      nearest = choice;
    }
  }
  return nearest;
}

std::string unknown_name(std::string_view what, std::string_view word, NameList choices) {
  constexpr std::size_t kMostListed = 12;
  std::string message = fmt::format("unknown {} {}", what, in_quotes(word));
  if (const auto near = nearest_name(word, choices)) {
    message += fmt::format(" (did you mean {}?)", in_quotes(*near));
  } else if (!choices.empty() && choices.size() <= kMostListed) {
    message += fmt::format(" (expected {})", either_of(choices));
  }
  return message;
}

std::size_t index_of_name(std::string_view what, std::string_view word, NameList choices) {
  const auto found = std::ranges::find(choices, word);
  if (found == choices.end()) throw InputError("{}", unknown_name(what, word, choices));
  return static_cast<std::size_t>(found - choices.begin());
}

std::string either_of(NameList choices) {
  std::string text;
  for (std::size_t i = 0; i < choices.size(); ++i) {
    if (i > 0) text += i + 1 == choices.size() ? " or " : ", ";
    text += choices[i];
  }
  return text;
}

std::string in_quotes(std::string_view text) {
  std::string quote = "\"";
  for (const char c : text) {
    const auto byte = static_cast<unsigned char>(c);
    const bool continues_character = (byte & 0xc0) == 0x80;
    if (quote.size() > kLongestQuote + (continues_character ? 3 : 0)) return quote + "...\"";
    quote += byte < 0x20 || byte == 0x7f ? fmt::format("\\x{:02x}", byte) : std::string(1, c);
  }
  return quote + '"';
}

std::string lower_case(std::string_view text) {
  std::string lower(text);
  for (char& c : lower) {
    if (c >= 'A' && c <= 'Z') c = static_cast<char>(c - 'A' + 'a');
  }
  return lower;
}

std::string with_plain_spaces(std::string_view text) {
  std::string plain;
  for (std::size_t at = 0; (at = text.find(kNoBreakSpace)) != std::string_view::npos;) {
    plain.append(text.substr(0, at)).push_back(' ');
    text.remove_prefix(at + kNoBreakSpace.size());
  }
  return plain.append(text);
}

std::string_view trim(std::string_view text) {
  for (std::size_t size = 0; size != text.size();) {
    size = text.size();
    if (text.starts_with(' ') || text.starts_with('\t')) text.remove_prefix(1);
    if (text.ends_with(' ') || text.ends_with('\t')) text.remove_suffix(1);
    if (text.starts_with(kNoBreakSpace)) text.remove_prefix(kNoBreakSpace.size());
    if (text.ends_with(kNoBreakSpace)) text.remove_suffix(kNoBreakSpace.size());
  }
  return text;
}

}  // namespace spherelab
