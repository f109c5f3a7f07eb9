#include "support/files/file_series.h"

#include <algorithm>
#include <optional>
#include <string_view>
#include <utility>

#include "support/input_error.h"
#include "support/text/numbers.h"

namespace spherelab {
namespace {

namespace fs = std::filesystem;

std::size_t leading_digits(std::string_view text) {
  return std::min(text.find_first_not_of("0123456789"), text.size());
}

bool is_pattern(std::string_view name) {
  for (; !name.empty(); name.remove_prefix(1)) {
    if (name.starts_with('*') || number_field_at(name)) return true;
  }
  return false;
}

/// Follows every way of matching at once, so that many stars cost no more than a few.
bool matches(std::string_view pattern, std::string_view name) {
  std::vector<bool> reached(name.size() + 1);
  reached[0] = true;
  while (!pattern.empty()) {
    const auto field = number_field_at(pattern);
    std::vector<bool> next(reached.size());
    for (std::size_t at = 0; at <= name.size(); ++at) {
      if (!reached[at]) continue;
      const std::string_view rest = name.substr(at);
      std::pair<std::size_t, std::size_t> lengths{1, rest.starts_with(pattern[0]) ? 1 : 0};
      if (pattern[0] == '*') lengths = {0, rest.size()};
      if (field) lengths = {field->fewest_digits, leading_digits(rest)};
      for (std::size_t n = lengths.first; n <= lengths.second; ++n) next[at + n] = true;
    }
    reached = std::move(next);
    pattern.remove_prefix(field ? field->length : 1);
  }
  return reached.back();
}

/// `name` with each number led by its length, which makes the order of text numeric.
std::string numeric_key(std::string_view name) {
  std::string key;
  while (!name.empty()) {
    const std::size_t digits = leading_digits(name);
    std::string_view piece = name.substr(0, std::max<std::size_t>(digits, 1));
    name.remove_prefix(piece.size());
    if (digits > 0) {
      piece.remove_prefix(std::min(piece.find_first_not_of('0'), piece.size()));
      key += {'0', static_cast<char>(piece.size())};
    }
    key += piece;
  }
  return key;
}

}  // namespace

std::optional<NumberField> number_field_at(std::string_view pattern) {
  if (!pattern.starts_with('%')) return std::nullopt;
  const std::string_view width = pattern.substr(1, leading_digits(pattern.substr(1)));
  if (width.size() > 3 || !pattern.substr(1 + width.size()).starts_with('d')) return std::nullopt;
  return NumberField{width.size() + 2,
                     static_cast<std::size_t>(std::max(1.0, to_number(width).value_or(1)))};
}

std::vector<fs::path> files_named(const std::string& name) {
  const fs::path path(name);
  const std::string pattern = path.filename();
  std::error_code error;
  if (!is_pattern(pattern) || fs::exists(path, error)) return {path};

  std::vector<fs::path> files;
  for (const auto& entry :
       fs::directory_iterator(path.has_parent_path() ? path.parent_path() : ".", error)) {
    const std::string found = entry.path().filename();
    const bool is_hidden = found.starts_with('.') && !pattern.starts_with('.');
    if (is_hidden || !matches(pattern, found) || entry.is_directory(error)) continue;
    files.push_back(path.parent_path() / found);
  }
  if (files.empty()) throw InputError("no file matches {}", name);
  return files;
}

void sort_numerically(std::vector<fs::path>& files) {
  std::vector<std::pair<std::string, fs::path>> keyed;
  keyed.reserve(files.size());
  for (const fs::path& file : files) keyed.emplace_back(numeric_key(file.native()), file);
  std::sort(keyed.begin(), keyed.end());
  for (std::size_t i = 0; i < files.size(); ++i) files[i] = std::move(keyed[i].second);
}

}  // namespace spherelab
