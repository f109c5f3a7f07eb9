#include "support/files/file_series.h"

#include <algorithm>
#include <array>
#include <optional>
#include <string_view>
#include <utility>

#include "support/input_error.h"
#include "support/text/names.h"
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

bool is_picture(const fs::path& path) {
  constexpr auto kExtensions =
      std::to_array<std::string_view>({".png", ".ppm", ".pfm", ".exr", ".jpg", ".jpeg", ".gif",
                                       ".mp4", ".mov", ".mkv", ".webm", ".avi"});
  return has_word(kExtensions, lower_case(path.extension().native()));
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
    if (is_hidden || is_picture(found) || !matches(pattern, found) || entry.is_directory(error))
      continue;
    files.push_back(path.parent_path() / found);
  }
  if (files.empty()) throw InputError("no file matches {}", name);
  return files;
}

std::vector<std::string> without_pictures(const std::vector<std::string>& names) {
  const auto first = std::ranges::find_if_not(names, is_picture);
  if (first == names.end()) return names;
  std::string start = fs::path(*first).filename();
  start.resize(std::min(start.find_first_of("._-0123456789"), start.size()));
  std::vector<std::string> data = names;
  std::erase_if(data, [&](const fs::path& name) {
    std::error_code absent;
    return is_picture(name) && name.filename().native().starts_with(start) &&
           fs::exists(name, absent);
  });
  return data;
}

}  // namespace spherelab
