#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace spherelab {

/// "Fe" for "FE" or "fe". Deuterium, "D", counts as an element.
std::optional<std::string_view> element_symbol(std::string_view any_case);

std::optional<std::string_view> element_with_number(unsigned atomic_number);

/// In Å; 1 for what is not an element.
float van_der_waals_radius(std::string_view symbol);

/// In Å: half of a single bond between two of them.
float covalent_radius(std::string_view symbol);

/// In Å, for a space-filling picture: a metal's metallic radius, and else the van der Waals radius.
/// `among_anions`, alkali and alkaline earth metals have the radii of their ions.
float atomic_radius(std::string_view symbol, bool among_anions);

/// As far as it matters to sizes and bonds.
enum class ElementKind : std::uint8_t {
  kOther,
  kHydrogen,
  kNobleGas,  ///< Up to argon; the heavier ones have compounds.
  kAnion,     ///< N, O, S, Se and the halogens.
  kCation,    ///< The alkali and alkaline earth metals, but for beryllium.
  kMetal
};

ElementKind kind_of_element(std::string_view symbol);

/// Those past californium, of which nobody has a structure.
bool is_short_lived(std::string_view symbol);

}  // namespace spherelab
