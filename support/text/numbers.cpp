#include "support/text/numbers.h"

#include <charconv>
#include <cmath>
#include <string>

#include "support/input_error.h"
#include "support/text/names.h"
#include "support/text/plain_number.h"

namespace spherelab {
namespace {

std::optional<double> to_plain_number(std::string_view text) {
  double value = 0;
  const char* const end = text.data() + text.size();
  const auto [stop, error] = std::from_chars(text.data(), end, value);
  if (stop != end || error == std::errc::invalid_argument) return std::nullopt;
  if (error == std::errc::result_out_of_range) {
    const bool underflows = lower_case(text).find("e-") != std::string::npos;
    return underflows ? 0 : std::copysign(HUGE_VAL, text.starts_with('-') ? -1 : 1);
  }
  return value;
}

void replace_first(std::string& text, std::string_view from, std::string_view to) {
  if (const auto at = text.find(from); at != std::string::npos) text.replace(at, from.size(), to);
}

}  // namespace

std::optional<double> to_number(std::string_view text) {
  if (const auto value = to_plain_number(text)) return value;
  std::string plain = lower_case(text);
  replace_first(plain, "\u2212", "-");
  replace_first(plain, "*^", "e");
  replace_first(plain, "d", "e");
  if (plain.starts_with('+') && !plain.starts_with("+-")) plain.erase(0, 1);
  return to_plain_number(plain);
}

void refuse_range(std::string_view name, double value, double low, double high) {
  if (!std::isfinite(value)) throw InputError("{} must be a finite number, not {}", name, value);
  throw InputError("{} must be from {:.10g} to {:.10g}, not {}", name, low, high, value);
}

std::uint32_t checked_whole(std::string_view what, double value, std::uint32_t low,
                            std::uint32_t high) {
  if (!(value >= low && value <= high) || value != std::floor(value)) {
    throw InputError("{} must be a whole number from {} to {}, not {}", what, low, high, value);
  }
  return static_cast<std::uint32_t>(value);
}

double parse_number(std::string_view what, std::string_view text) {
  if (double value = 0; read_plain_number(text, value)) return value;
  if (const auto value = to_number(text)) return *value;
  throw InputError("{} must be a number, not {}", what, in_quotes(text));
}

std::uint32_t parse_whole(std::string_view what, std::string_view text, std::uint32_t low,
                          std::uint32_t high) {
  return checked_whole(what, parse_number(what, text), low, high);
}

std::pair<std::uint32_t, std::uint32_t> parse_size(std::string_view text, std::uint32_t high) {
  const std::string lower = lower_case(text);
  const auto sides = split(lower, 'x');
  if (sides.size() != 2) throw InputError("expected WIDTHxHEIGHT, not {}", in_quotes(text));
  return {parse_whole("width", sides[0], 1, high), parse_whole("height", sides[1], 1, high)};
}

std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> pieces;
  for (std::size_t at = 0; (at = text.find(separator)) != std::string_view::npos;) {
    pieces.push_back(text.substr(0, at));
    text.remove_prefix(at + 1);
  }
  pieces.push_back(text);
  return pieces;
}

}  // namespace spherelab
