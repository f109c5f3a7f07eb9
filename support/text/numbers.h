#pragma once

#include <cmath>
#include <cstdint>
#include <optional>
#include <string_view>
#include <utility>
#include <vector>

namespace spherelab {

/// The whole of `text` as a number, whatever the locale. Also takes a leading plus, a typographic
/// minus, and the exponents of Fortran (1D+02) and Mathematica (1*^2). May be infinite or NaN.
std::optional<double> to_number(std::string_view text);

[[noreturn]] void refuse_range(std::string_view name, double value, double low, double high);

/// Inline, because it runs for every number of every particle.
inline double checked_range(std::string_view name, double value, double low, double high) {
  if (!std::isfinite(value) || value < low || value > high) refuse_range(name, value, low, high);
  return value;
}

/// Throws an InputError that names `what` unless `value` is a whole number in [low, high].
std::uint32_t checked_whole(std::string_view what, double value, std::uint32_t low,
                            std::uint32_t high);

/// These throw an InputError that names `what`.
double parse_number(std::string_view what, std::string_view text);
std::uint32_t parse_whole(std::string_view what, std::string_view text, std::uint32_t low,
                          std::uint32_t high);

/// "WxH", each from 1 to `high`.
std::pair<std::uint32_t, std::uint32_t> parse_size(std::string_view text, std::uint32_t high);

/// The pieces between separators, empty ones included.
std::vector<std::string_view> split(std::string_view text, char separator);

}  // namespace spherelab
