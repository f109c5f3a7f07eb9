// The rows of the table for DataSettings.

#include <fmt/format.h>

#include <charconv>

#include "scenes/formats/format.h"
#include "scenes/model/checked.h"
#include "scenes/settings/table.h"
#include "support/input_error.h"
#include "support/limits.h"
#include "support/text/numbers.h"

namespace spherelab {
namespace {

using Key = std::string_view;
using Value = SettingValue;
using MaybeValue = std::optional<SettingValue>;

/// The trimmed items between commas, of which an empty text has none.
std::vector<std::string> items_in(const Value& value) {
  const std::string text = to_text(value);
  std::vector<std::string> items;
  if (text.empty()) return items;
  for (const std::string_view item : split(text, ',')) items.emplace_back(trim(item));
  return items;
}

MaybeValue unless_empty(const std::string& text) { return text.empty() ? MaybeValue() : text; }

MaybeValue as_list(const std::vector<std::string>& items) {
  return unless_empty(fmt::to_string(fmt::join(items, ",")));
}

/// Reads LABEL=VALUE,... A value alone, if it `may_lack_label`, gets the empty one.
template <class Parse>
auto by_label(Key key, const Value& value, bool may_lack_label, const Parse& parse) {
  Style::ByLabel<decltype(parse(""))> values;
  for (const std::string_view item : items_in(value)) {
    const std::size_t equals = item.rfind('=');
    const std::string_view label = equals == item.npos ? "" : trim(item.substr(0, equals));
    const std::string_view text = trim(item.substr(equals + 1));
    if ((label.empty() && !may_lack_label) || text.empty()) {
      throw InputError("{} takes LABEL=VALUE,..., not {}", key, in_quotes(item));
    }
    if (!values.emplace(label, parse(text)).second) {
      throw InputError("{} has two values for {}", key, label.empty() ? "all" : label);
    }
  }
  return values;
}

template <class T>
MaybeValue as_list(const Style::ByLabel<T>& values, fmt::format_string<const T&> format) {
  std::vector<std::string> items;
  for (const auto& [label, value] : values) {
    items.push_back((label.empty() ? "" : label + "=") + fmt::format(format, value));
  }
  return as_list(items);
}

Srgb parse_srgb(Key key, std::string_view text) {
  const std::string_view digits = text.substr(text.starts_with('#') ? 1 : 0);
  Srgb color = 0;
  if (digits.size() != 6 ||
      std::from_chars(digits.begin(), digits.end(), color, 16).ptr != digits.end()) {
    throw InputError("{} takes colours such as #e69f00, not {}", key, in_quotes(text));
  }
  return color;
}

void set_color_range(Settings& settings, Key key, const Value& value) {
  const std::vector<std::string> ends = items_in(value);
  if (ends.size() != 2)
    throw InputError("{} takes LOW,HIGH, not {}", key, in_quotes(to_text(value)));
  const auto end = [&](std::size_t i) {
    return checked_range(key, parse_number(key, ends[i]), -1e100, 1e100);
  };
  if (end(0) == end(1)) throw InputError("the two ends of {} must differ", key);
  settings.data.style.color_range = {end(0), end(1)};
}

double positive_length(Key key, double value) {
  return checked_range(key, value, limits::kSmallestRadius, limits::kLargestLength);
}

std::string_view format_choices() {
  static const std::string kChoices = fmt::to_string(fmt::join(names_of(all_formats()), "|"));
  return kChoices;
}

constexpr bool kAsTyped = true;

}  // namespace

std::vector<Setting> data_settings() {
  return {
      Setting{"particles", "frame", "N", "Which frame of a trajectory, from 0",
              [](Settings& s, Key k, const Value& v) {
                s.data.frame = checked_whole(k, as_number(k, v), 0, limits::kFrames);
              },
              [](const Settings& s) {
                return s.data.frame == 0 ? MaybeValue() : static_cast<double>(s.data.frame);
              }},
      Setting{"particles", "color_by", "COLUMN",
              "type, chain, x, y, z, radius, index, or any column that info lists",
              [](Settings& s, Key, const Value& v) { s.data.style.color_by = to_text(v); },
              [](const Settings& s) { return unless_empty(s.data.style.color_by); }, kAsTyped},
      Setting{"particles", "color_map", "viridis|plasma|inferno|cividis|coolwarm|gray",
              "For numbers",
              [](Settings& s, Key k, const Value& v) {
                s.data.style.color_map = kColorMapNames.parse(as_word(k, v));
              },
              [](const Settings& s) {
                return s.data.style.color_map ? std::string(kColorMapNames.of(s.data.style.map()))
                                              : MaybeValue();
              }},
      Setting{"particles", "color_range", "LOW,HIGH",
              "The values at the map's ends (default: the least and the greatest)", set_color_range,
              [](const Settings& s) {
                const auto& range = s.data.style.color_range;
                return range ? fmt::format("{},{}", range->low, range->high) : MaybeValue();
              }},
      Setting{"particles", "color_bar", "", "Draw what the colours mean (default: with --color-by)",
              [](Settings& s, Key k, const Value& v) { s.data.style.color_bar = as_switch(k, v); },
              [](const Settings& s) -> MaybeValue { return s.data.style.color_bar; }},
      Setting{"particles", "colors", "LABEL=#RRGGBB,...", "For types, or the labels of --color-by",
              [](Settings& s, Key k, const Value& v) {
                s.data.style.colors = by_label(
                    k, v, false, [&](std::string_view text) { return parse_srgb(k, text); });
              },
              [](const Settings& s) { return as_list(s.data.style.colors, "#{:06x}"); }, kAsTyped},
      Setting{"particles", "radius", "[TYPE=]LENGTH,...",
              "In place of the file's, the element's or the guessed one",
              [](Settings& s, Key k, const Value& v) {
                s.data.style.radii = by_label(k, v, true, [&](std::string_view text) {
                  return positive_length(k, parse_number(k, text));
                });
              },
              [](const Settings& s) { return as_list(s.data.style.radii, "{}"); }, kAsTyped},
      Setting{"particles", "radius_scale", "FACTOR", "Multiplies every radius",
              [](Settings& s, Key k, const Value& v) {
                s.data.style.radius_scale = positive_length(k, as_number(k, v));
              },
              [](const Settings& s) -> MaybeValue { return s.data.style.radius_scale; }},
      Setting{"particles", "types", "TYPE=NAME,...",
              "Names types; elements bring their colours and radii",
              [](Settings& s, Key k, const Value& v) {
                s.data.style.types =
                    by_label(k, v, false, [](std::string_view text) { return std::string(text); });
              },
              [](const Settings& s) { return as_list(s.data.style.types, "{}"); }, kAsTyped},
      Setting{"particles", "hide", "TYPE,...", "Leaves out those types, or water",
              [](Settings& s, Key, const Value& v) {
                s.data.style.hidden = items_in(v);
                std::erase(s.data.style.hidden, "");
              },
              [](const Settings& s) { return as_list(s.data.style.hidden); }, kAsTyped},
      Setting{"particles", "slice", "AXIS|X,Y,Z", "Cuts away the particles on that side of a plane",
              [](Settings& s, Key k, const Value& v) {
                s.data.style.slice =
                    to_text(v).empty() ? std::nullopt : std::optional(as_direction(k, v));
              },
              [](const Settings& s) -> MaybeValue { return s.data.style.slice; }},
      Setting{"particles", "slice_at", "POSITION", "Where that plane is (default: the middle)",
              [](Settings& s, Key k, const Value& v) {
                s.data.style.slice_at = checked_range(k, as_number(k, v), -limits::kLargestLength,
                                                      limits::kLargestLength);
              },
              [](const Settings& s) -> MaybeValue { return s.data.style.slice_at; }},
      Setting{"particles", "cell", "", "Outline the simulation's box",
              [](Settings& s, Key k, const Value& v) { s.data.style.cell = as_switch(k, v); },
              [](const Settings& s) -> MaybeValue { return s.data.style.cell; }},
      Setting{"particles", "format", format_choices(), "By default, from the name and the content",
              [](Settings& s, Key k, const Value& v) {
                s.data.reading.format = named("format", as_word(k, v), all_formats()).name;
              },
              [](const Settings& s) { return unless_empty(s.data.reading.format); }},
      Setting{"particles", "labels", "types|elements",
              "Whether 1 and B are hydrogen and boron (default: guessed)",
              [](Settings& s, Key k, const Value& v) {
                s.data.reading.labels = kLabelKindNames.parse(as_word(k, v));
              },
              [](const Settings& s) {
                const LabelKind kind = s.data.reading.labels;
                return kind != LabelKind::kAuto ? std::string(kLabelKindNames.of(kind))
                                                : MaybeValue();
              }},
      Setting{"particles", "columns", "NAME,...", "Names a row's columns, where the file does not",
              [](Settings& s, Key, const Value& v) { s.data.reading.columns = items_in(v); },
              [](const Settings& s) { return as_list(s.data.reading.columns); }, kAsTyped},
  };
}

}  // namespace spherelab
