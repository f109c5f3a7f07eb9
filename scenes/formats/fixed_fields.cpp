#include "scenes/formats/fixed_fields.h"

#include <charconv>

namespace spherelab {
namespace {

std::optional<double> in_base(std::string_view text, int base) {
  int number = 0;
  const char* const end = text.data() + text.size();
  const auto [stop, error] = std::from_chars(text.data(), end, number, base);
  return error == std::errc() && stop == end ? std::optional<double>(number) : std::nullopt;
}

}  // namespace

std::optional<double> serial_number(std::string_view text) {
  if (const auto decimal = in_base(text, 10)) return decimal;
  if (text.empty() || text[0] < 'A' || text[0] > 'Z') return in_base(text, 16);
  const auto digits = in_base(text, 36);
  if (!digits) return std::nullopt;
  // A000 follows 9999.
  double first = 10, decimals = 10;
  for (std::size_t i = 1; i < text.size(); ++i) {
    first *= 36;
    decimals *= 10;
  }
  return *digits - first + decimals;
}

}  // namespace spherelab
