#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace spherelab {

/// A `%d` or `%0Nd`.
struct NumberField {
  std::size_t length;
  std::size_t fewest_digits;
};

/// The one that `pattern` starts with.
std::optional<NumberField> number_field_at(std::string_view pattern);

/// The file called `name`; or, if there is none, those that it matches, where `*` in the last part
/// stands for any text and `%d` or `%0Nd` for a number. Pictures never match. Throws an InputError
/// if nothing does.
std::vector<std::filesystem::path> files_named(const std::string& name);

/// For a series that a shell has matched, and which may so include the pictures made from it.
/// One that is not there, or not named after the data, is more likely meant for -o, and stays.
std::vector<std::string> without_pictures(const std::vector<std::string>& names);

}  // namespace spherelab
