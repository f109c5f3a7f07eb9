#include "scenes/model/round_numbers.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "support/text/numbers.h"

namespace spherelab {
namespace {

/// The greatest power of ten that is at most `size`.
double decade_of(double size) {
  size = std::clamp(size, 1e-300, 1e300);
  double decade = 1;
  while (decade > size) decade /= 10;
  while (decade * 10 <= size) decade *= 10;
  return decade;
}

double least_step_for(Range range) { return std::abs(range.high - range.low) / 8; }

/// With enough digits to tell it from its neighbours in `range`.
std::string tick_label(double value, Range range) {
  int digits = 4;
  for (double size =
           std::max(std::abs(range.low), std::abs(range.high)) / decade_of(least_step_for(range));
       size >= 1e4 && digits < 16; size /= 10)
    ++digits;
  const std::string number = fmt::format("{:.{}g}", std::abs(value), std::max(digits + 1, 6));
  return value < 0 ? "\u2212" + number : number;
}

/// As it is if it is short, as one that was typed is; otherwise with one digit more than a tick.
Tick end_tick(double value, Range range) {
  const double grain = decade_of(least_step_for(range)) / 10;
  const double brief = to_number(fmt::format("{:.4g}", value)).value_or(value);
  const bool is_short = std::abs(value) >= grain &&
                        std::abs(brief - value) <= std::min(2e-7 * std::abs(value), grain / 2);
  return {value, tick_label(is_short ? brief : std::round(value / grain) * grain, range)};
}

}  // namespace

std::vector<Tick> ticks_for(Range range) {
  const auto [low, high] = std::minmax(range.low, range.high);
  const double least_step = least_step_for(range);
  const double decade = decade_of(least_step);
  const double step = decade * (least_step <= 2 * decade ? 2 : least_step <= 5 * decade ? 5 : 10);
  std::vector<Tick> ticks;
  const double first = std::ceil(low / step - 1e-9);
  for (int i = 0; i < 9 && (first + i) * step <= high + 1e-9 * step; ++i) {
    const double value = (first + i) * step + 0.0;
    ticks.push_back({value, tick_label(value, range)});
  }
  return ticks;
}

std::vector<Tick> ticks_with_ends(Range range, double gap) {
  std::vector<Tick> ticks = ticks_for(range);
  std::erase_if(ticks, [&](const Tick& tick) {
    const double place = (tick.value - range.low) / (range.high - range.low);
    return place < gap || place > 1 - gap;
  });
  ticks.insert(ticks.begin(), end_tick(std::min(range.low, range.high), range));
  ticks.push_back(end_tick(std::max(range.low, range.high), range));
  return ticks;
}

Tick round_length(double most, const std::string& unit, bool is_in_angstroms) {
  const double decade = decade_of(most);
  const double length = decade * (most >= 5 * decade ? 5 : most >= 2 * decade ? 2 : 1);
  const auto in = [&](double size, const std::string& name) {
    return Tick{length, fmt::format("{:g}{}{}", length / size, name.empty() ? "" : " ", name)};
  };
  if (unit == "m" && length < 0.1)
    return length >= 1e-4 ? in(1e-3, "mm") : length >= 1e-7 ? in(1e-6, "\u00b5m") : in(1e-9, "nm");
  if (!unit.empty() || !is_in_angstroms) return in(1, unit);
  return length >= 1e4 ? in(1e4, "\u00b5m") : length >= 10 ? in(10, "nm") : in(1, "\u00c5");
}

}  // namespace spherelab
