#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

// Looking up words that users type, with help when they mistype.

namespace spherelab {

using NameList = std::span<const std::string_view>;

/// The choice that `word` is most likely a slip for, if any is near.
std::optional<std::string_view> nearest_name(std::string_view word, NameList choices);

/// `unknown WHAT "word"`, followed by a near choice or else by all of them.
std::string unknown_name(std::string_view what, std::string_view word, NameList choices);

/// The position of `word` among `choices`. Throws an InputError when it is not there.
std::size_t index_of_name(std::string_view what, std::string_view word, NameList choices);

/// "a, b or c"
std::string either_of(NameList choices);

/// A user's text in quotes, cut short and with control characters escaped, for a message.
std::string in_quotes(std::string_view text);

std::string lower_case(std::string_view text);

/// Text copied from a web page has these for spaces.
inline constexpr std::string_view kNoBreakSpace = "\u00a0";

std::string with_plain_spaces(std::string_view text);
std::string_view trim(std::string_view text);

/// The `name` of each item.
template <class Items>
std::vector<std::string_view> names_of(const Items& items) {
  std::vector<std::string_view> names;
  names.reserve(items.size());
  for (const auto& item : items) names.emplace_back(item.name);
  return names;
}

/// The item whose `name` is `word`. Throws an InputError when there is none.
template <class Items>
const auto& named(std::string_view what, std::string_view word, const Items& items) {
  return items[index_of_name(what, word, names_of(items))];
}

/// The spelling of an enumeration whose values count from 0.
template <class Enum, std::size_t kCount>
struct Names {
  std::string_view what;
  std::array<std::string_view, kCount> words;

  Enum parse(std::string_view word) const {
    return static_cast<Enum>(index_of_name(what, word, words));
  }
  std::string_view of(Enum value) const { return words.at(static_cast<std::size_t>(value)); }
};

template <class Words>
bool has_word(const Words& words, std::string_view word) {
  return std::ranges::find(words, word) != words.end();
}

}  // namespace spherelab
