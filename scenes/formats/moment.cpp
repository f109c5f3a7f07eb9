#include "scenes/formats/moment.h"

#include <cmath>

#include "support/text/names.h"
#include "support/text/numbers.h"

namespace spherelab {
namespace {

std::string_view last_word(std::string_view text) {
  text = trim(text);
  return text.substr(text.find_last_of(" \t,;(#") + 1);
}

std::string_view take_value(std::string_view& text) {
  text.remove_prefix(std::min(text.find_first_not_of(" \t\""), text.size()));
  const std::string_view value = text.substr(0, text.find_first_of(" \t\",;)"));
  text.remove_prefix(value.size());
  return value;
}

}  // namespace

std::optional<std::int64_t> to_step(std::string_view text) {
  const double step = to_number(text).value_or(-1);
  if (!(step >= 0 && step < 9e18) || step != std::floor(step)) return std::nullopt;
  return static_cast<std::int64_t>(step);
}

Moment moment_in(std::string_view text, std::string_view usual_unit) {
  constexpr std::array<std::string_view, 5> kUnits{"fs", "ps", "ns", "us", "s"};
  Moment moment;
  // CP2K writes "i = 5, time = 2.500, E = -1".
  const bool is_cp2k = trim(text).starts_with("i =");
  for (std::size_t sign = 0; (sign = text.find_first_of("=:")) != std::string_view::npos;) {
    const std::string_view word = last_word(text.substr(0, sign));
    const std::string key = lower_case(word);
    text.remove_prefix(sign + 1);
    std::string_view rest = text;
    // T is a temperature.
    if (key == "time" || word == "t") {
      const auto time = to_number(take_value(rest));
      if (!time || !std::isfinite(*time)) continue;
      const std::string_view unit = take_value(rest);
      moment.time = time;
      moment.time_unit = has_word(kUnits, unit) ? unit : is_cp2k ? "fs" : usual_unit;
    } else if (key == "step" || key == "timestep" || (is_cp2k && key == "i")) {
      if (const auto step = to_step(take_value(rest))) moment.step = step;
    }
  }
  return moment;
}

}  // namespace spherelab
