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
/// stands for any text and `%d` or `%0Nd` for a number. Throws an InputError if nothing matches.
std::vector<std::filesystem::path> files_named(const std::string& name);

/// Sorts by name, with each run of digits taken as a number: 2000 comes before 10000.
void sort_numerically(std::vector<std::filesystem::path>& files);

}  // namespace spherelab
