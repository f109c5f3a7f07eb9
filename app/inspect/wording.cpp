#include "app/inspect/wording.h"

#include <fmt/format.h>

#include <algorithm>

#include "backends/code/image.h"
#include "support/report/table.h"

namespace spherelab {

std::string listed(std::vector<std::string> words, std::size_t most) {
  if (words.size() < 2) return words.empty() ? "" : words.front();
  const bool is_cut = words.size() > most;
  const std::string last = is_cut ? with_commas(words.size() - most) + " more" : words.back();
  words.resize(is_cut ? most : words.size() - 1);
  return fmt::format("{} and {}", fmt::join(words, ", "), last);
}

std::string listed_symbols(const std::vector<std::string>& symbols) {
  constexpr std::size_t kMost = 3;
  std::vector<std::string> names(symbols.size());
  // One of many need not be told from its overloads.
  for (std::size_t i = 0; i < std::min(kMost, names.size()); ++i) {
    names[i] = short_name(symbols[i]);
    if (names.size() > kMost) names[i].resize(std::min(names[i].size(), names[i].find('(', 1)));
  }
  return listed(std::move(names), kMost);
}

std::string short_name(const std::string& symbol) {
  constexpr std::size_t kLongest = 90;
  std::string name = demangled(symbol);
  if (name.starts_with("void ")) name.erase(0, name.find(' ') + 1);
  constexpr std::string_view kUnnamed = "(anonymous namespace)::";
  for (auto at = name.find(kUnnamed); at != name.npos; at = name.find(kUnnamed, at))
    name.erase(at, kUnnamed.size());
  if (name.size() > kLongest) name.replace(kLongest - 3, name.size(), "...");
  std::ranges::replace_if(
      name, [](unsigned char byte) { return byte < ' '; }, '?');
  return name;
}

std::string counted(std::size_t count, std::string_view noun) {
  return fmt::format("{} {}{}", with_commas(count), noun, count == 1 ? "" : "s");
}

}  // namespace spherelab
