#pragma once

#include <array>
#include <charconv>
#include <string_view>

#include "support/text/eight_bytes.h"

namespace spherelab {

/// Of the form -1234567.12345678, or shorter. Its digits and its power of ten are both exact in a
/// double, so their quotient is correctly rounded (Clinger, 1990). With fast_float in its
/// place, spherelab-read-bench is slower.
inline bool read_short_decimal(std::string_view text, double& value) {
  using namespace eight_bytes;
  static constexpr std::array<double, 9> kPowersOfTen{1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8};
  if (text.empty()) return false;
  const int minus = static_cast<int>(text[0] == '-');
  text.remove_prefix(static_cast<std::size_t>(minus));
  const std::uint64_t start = first(text);
  const auto point = static_cast<std::size_t>(std::countr_zero(where(start, '.')) / 8);
  const std::size_t decimals = text.size() - point - 1;
  if (point == 0 || point == 8 || decimals == 0 || decimals > 8) return false;

  const std::uint64_t whole = as_digits(start, point);
  const std::uint64_t fraction = as_digits(first(text.substr(point + 1)), decimals);
  if (!are_decimal(whole) || !are_decimal(fraction)) return false;
  const auto exact = [](std::uint64_t digits) {
    return static_cast<double>(static_cast<std::int32_t>(number_of(digits)));
  };
  const double scale = kPowersOfTen[decimals];
  value = (exact(whole) * scale + exact(fraction)) / scale * (1 - 2 * minus);
  return true;
}

/// The short way to `to_number`, for text as programs write it. Returns false for anything else.
inline bool read_plain_number(std::string_view text, double& value) {
  if (read_short_decimal(text, value)) return true;
  const char* const end = text.data() + text.size();
  const auto [stop, error] = std::from_chars(text.data(), end, value);
  return stop == end && error == std::errc();
}

}  // namespace spherelab
