#include "scenes/model/label.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <utility>

#include "support/input_error.h"
#include "support/text/names.h"
#include "support/text/numbers.h"

namespace spherelab {
namespace {

constexpr Names<LabelField, 3> kLabelFieldNames{"field", {"time", "step", "frame"}};

/// Whether it is for a number, and has no width or precision of more than two digits.
bool is_modest(std::string_view format) {
  int digits = 0;
  for (const char c : format) {
    digits = c < '0' || c > '9' ? 0 : digits + (digits > 0 || c != '0' ? 1 : 0);
    if (digits > 2) return false;
  }
  return format.empty() ||
         std::string_view("0123456789deEfFgG+ ").find(format.back()) != format.npos;
}

}  // namespace

Label::Slot::Slot(std::string_view text) {
  const std::string_view value = text.substr(0, text.find(':'));
  const std::size_t sign = value.find_first_of("*/");
  field = kLabelFieldNames.parse(trim(value.substr(0, sign)));
  if (sign != value.npos) {
    (value[sign] == '*' ? times : over) =
        checked_range("a field's factor",
                      parse_number("a field's factor", trim(value.substr(sign + 1))), 1e-30, 1e30);
  }
  format = text.substr(std::min(value.size() + 1, text.size()));
  try {
    if (!is_modest(format)) throw fmt::format_error("");
    filled(0);
  } catch (const fmt::format_error&) {
    throw InputError("{} is no format for a number; write one such as .1f, .2e or 04d",
                     in_quotes(format));
  }
}

std::string Label::Slot::filled(double value) const {
  value = value * times / over;
  const bool is_whole = value == std::floor(value) && std::abs(value) < 1e15;
  std::string spec = format;
  if (spec.ends_with('d')) {
    spec.replace(spec.size() - 1, 1, ".0f");
  } else if (spec.find_first_of(".eEfFgG") == spec.npos) {
    spec += is_whole ? ".0f" : ".7g";  // Many files hold their times as floats.
  }
  return fmt::format(fmt::runtime("{:" + spec + "}"), value);
}

Label::Label(std::string_view text) {
  while (!text.empty()) {
    const bool is_escape = text.starts_with("{{") || text.starts_with("}}");
    if (is_escape || (text.front() != '{' && text.front() != '}')) {
      ending_ += text.front();
      text.remove_prefix(is_escape ? 2 : 1);
      continue;
    }
    const std::size_t end = text.find_first_of("{}", 1);
    if (text.front() == '}' || end == text.npos || text[end] == '{')
      throw InputError("a brace has no partner; write {{{{ or }}}} for one that is to be shown");
    slots_.emplace_back(text.substr(1, end - 1)).before = std::exchange(ending_, {});
    text.remove_prefix(end + 1);
  }
}

bool Label::has(LabelField field) const {
  return std::ranges::find(slots_, field, &Slot::field) != slots_.end();
}

bool Label::converts() const {
  return std::ranges::any_of(slots_, [](const Slot& slot) { return slot.times != slot.over; });
}

std::string Label::filled(const Moment& moment, const Settings& settings) const {
  const double frame = settings.data.frame;
  std::optional<double> step;
  if (moment.step) step = static_cast<double>(*moment.step);
  const std::optional<double>& timestep = settings.annotations.timestep;
  const std::array<std::optional<double>, 3> values{
      timestep ? step.value_or(frame) * *timestep : moment.time, step, frame};
  std::string text;
  for (const Slot& slot : slots_) {
    const std::optional<double>& value = values.at(static_cast<std::size_t>(slot.field));
    text += slot.before + (value ? slot.filled(*value) : "?");
  }
  return text + ending_;
}

}  // namespace spherelab
