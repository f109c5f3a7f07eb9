#include "scenes/particles/elements.h"

#include <gemmi/elem.hpp>
#include <string>

#include "support/text/names.h"

namespace spherelab {
namespace {

gemmi::El look_up_element(std::string_view symbol) {
  if (symbol.empty() || symbol.size() > 2) return gemmi::El::X;
  // gemmi would pass over a digit or a sign beside the letter.
  const gemmi::El element = gemmi::find_element(std::string(symbol).c_str());
  return lower_case(gemmi::element_name(element)) == lower_case(symbol) ? element : gemmi::El::X;
}

struct ElementRadius {
  std::string_view symbol;
  float radius;
};

/// Half the distance between neighbours in the metal.
constexpr std::array<ElementRadius, 68> kMetallicRadii{{
    {"Li", 1.52f}, {"Be", 1.12f}, {"Na", 1.86f}, {"Mg", 1.60f}, {"Al", 1.43f}, {"K", 2.27f},
    {"Ca", 1.97f}, {"Sc", 1.62f}, {"Ti", 1.47f}, {"V", 1.34f},  {"Cr", 1.28f}, {"Mn", 1.27f},
    {"Fe", 1.26f}, {"Co", 1.25f}, {"Ni", 1.24f}, {"Cu", 1.28f}, {"Zn", 1.34f}, {"Ga", 1.35f},
    {"Rb", 2.48f}, {"Sr", 2.15f}, {"Y", 1.80f},  {"Zr", 1.60f}, {"Nb", 1.46f}, {"Mo", 1.39f},
    {"Tc", 1.36f}, {"Ru", 1.34f}, {"Rh", 1.34f}, {"Pd", 1.37f}, {"Ag", 1.44f}, {"Cd", 1.51f},
    {"In", 1.67f}, {"Sn", 1.58f}, {"Cs", 2.65f}, {"Ba", 2.22f}, {"La", 1.87f}, {"Ce", 1.82f},
    {"Pr", 1.82f}, {"Nd", 1.81f}, {"Pm", 1.83f}, {"Sm", 1.80f}, {"Eu", 2.04f}, {"Gd", 1.80f},
    {"Tb", 1.77f}, {"Dy", 1.78f}, {"Ho", 1.76f}, {"Er", 1.76f}, {"Tm", 1.76f}, {"Yb", 1.93f},
    {"Lu", 1.74f}, {"Hf", 1.59f}, {"Ta", 1.46f}, {"W", 1.39f},  {"Re", 1.37f}, {"Os", 1.35f},
    {"Ir", 1.36f}, {"Pt", 1.39f}, {"Au", 1.44f}, {"Hg", 1.51f}, {"Tl", 1.70f}, {"Pb", 1.75f},
    {"Bi", 1.70f}, {"Th", 1.79f}, {"Pa", 1.63f}, {"U", 1.56f},  {"Np", 1.55f}, {"Pu", 1.59f},
    {"Am", 1.73f}, {"Cm", 1.74f},
}};

/// Shannon's, with six neighbours.
constexpr std::array<ElementRadius, 9> kCationRadii{{
    {"Li", 0.76f},
    {"Na", 1.02f},
    {"Mg", 0.72f},
    {"K", 1.38f},
    {"Ca", 1.00f},
    {"Rb", 1.52f},
    {"Sr", 1.18f},
    {"Cs", 1.67f},
    {"Ba", 1.35f},
}};

std::optional<float> radius_in(std::span<const ElementRadius> table, std::string_view symbol) {
  const auto found = std::ranges::find(table, symbol, &ElementRadius::symbol);
  return found == table.end() ? std::nullopt : std::optional(found->radius);
}

}  // namespace

std::optional<std::string_view> element_symbol(std::string_view any_case) {
  const gemmi::El element = look_up_element(any_case);
  if (element == gemmi::El::X) return std::nullopt;
  return gemmi::element_name(element);
}

std::optional<std::string_view> element_with_number(unsigned atomic_number) {
  if (atomic_number < 1 || atomic_number > static_cast<unsigned>(gemmi::El::Og)) {
    return std::nullopt;
  }
  return gemmi::element_name(static_cast<gemmi::El>(atomic_number));
}

float van_der_waals_radius(std::string_view symbol) {
  return gemmi::vdw_radius(look_up_element(symbol));
}

float covalent_radius(std::string_view symbol) {
  return gemmi::covalent_radius(look_up_element(symbol));
}

float atomic_radius(std::string_view symbol, bool among_anions) {
  if (const auto ionic = radius_in(kCationRadii, symbol); ionic && among_anions) return *ionic;
  return radius_in(kMetallicRadii, symbol).value_or(van_der_waals_radius(symbol));
}

ElementKind kind_of_element(std::string_view symbol) {
  if (symbol == "H" || symbol == "D") return ElementKind::kHydrogen;
  if (has_word(std::array{"He", "Ne", "Ar"}, symbol)) return ElementKind::kNobleGas;
  if (has_word(std::array{"N", "O", "S", "Se", "F", "Cl", "Br", "I"}, symbol))
    return ElementKind::kAnion;
  if (radius_in(kCationRadii, symbol)) return ElementKind::kCation;
  return radius_in(kMetallicRadii, symbol) ? ElementKind::kMetal : ElementKind::kOther;
}

bool is_short_lived(std::string_view symbol) {
  const gemmi::El element = look_up_element(symbol);
  return element > gemmi::El::Cf && element <= gemmi::El::Og;
}

}  // namespace spherelab
