#pragma once

#include <optional>
#include <string_view>

namespace spherelab {

/// "Fe" for "FE" or "fe". Deuterium, "D", counts as an element.
std::optional<std::string_view> element_symbol(std::string_view any_case);

std::optional<std::string_view> element_with_number(unsigned atomic_number);

/// In Å; 1 for what is not an element.
float van_der_waals_radius(std::string_view symbol);

/// Those past californium, of which nobody has a structure.
bool is_short_lived(std::string_view symbol);

}  // namespace spherelab
