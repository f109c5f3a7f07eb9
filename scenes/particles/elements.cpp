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

bool is_short_lived(std::string_view symbol) {
  const gemmi::El element = look_up_element(symbol);
  return element > gemmi::El::Cf && element <= gemmi::El::Og;
}

}  // namespace spherelab
