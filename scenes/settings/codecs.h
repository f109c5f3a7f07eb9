#pragma once

#include <fmt/format.h>

#include "scenes/model/checked.h"
#include "scenes/settings/color_text.h"
#include "scenes/settings/table.h"
#include "support/input_error.h"

// The kinds of value that a row of the settings table can have.

namespace spherelab::codec {

using Key = std::string_view;
using Value = SettingValue;
using MaybeValue = std::optional<SettingValue>;

template <class T>
struct Codec {
  std::string placeholder;
  std::function<T(Key, const Value&)> read;
  /// Nothing leaves the setting out of PNGs and scene files.
  std::function<MaybeValue(const T&)> write = [](const T& value) { return value; };
  bool takes_text = false;
  MaybeValue off = std::string("none");  ///< For a setting that may be absent.
};

inline MaybeValue unless_empty(const std::string& text) {
  return text.empty() ? MaybeValue() : text;
}

/// A switch takes no word, so one that is left to the data stays on or off once it is set.
inline Codec<bool> on_or_off() {
  return {.placeholder = "", .read = as_switch, .off = std::nullopt};
}
inline Codec<Vec3d> direction() { return {"AXIS|X,Y,Z", as_direction}; }
inline Codec<Vec3d> position() {
  return {"X,Y,Z", [](Key k, const Value& v) { return checked_position(k, as_triple(k, v)); }};
}

inline Codec<double> number(const char* placeholder, double low,
                            double high = limits::kLargestLength) {
  return {placeholder,
          [=](Key k, const Value& v) { return checked_range(k, as_number(k, v), low, high); }};
}

inline Codec<std::uint32_t> whole(std::uint32_t low, std::uint32_t high) {
  return {"N", [=](Key k, const Value& v) { return checked_whole(k, as_number(k, v), low, high); },
          [](std::uint32_t value) { return static_cast<double>(value); }};
}

inline Codec<std::string> text(const char* placeholder) {
  return {placeholder, [](Key, const Value& v) { return to_text(v); }, unless_empty, true};
}

template <class Enum, std::size_t kCount>
Codec<Enum> choice(const Names<Enum, kCount>& names, const std::string& placeholder = "") {
  return {placeholder.empty() ? fmt::to_string(fmt::join(names.words, "|")) : placeholder,
          [=](Key k, const Value& v) { return names.parse(as_word(k, v)); },
          [=](Enum value) { return std::string(names.of(value)); }};
}

/// The name of one of `items`, which outlive it.
template <class Items>
Codec<std::string> name_among(const Items& items, std::string_view what) {
  return {fmt::to_string(fmt::join(names_of(items), "|")),
          [&items, what](Key k, const Value& v) {
            return std::string(named(what, as_word(k, v), items).name);
          },
          unless_empty};
}

/// `inner`, but not written while it is 0 or the first of its choices.
template <class T>
Codec<T> unless_default(Codec<T> inner) {
  inner.off = inner.write(T{});
  inner.write = [write = inner.write](T value) {
    return value == T{} ? MaybeValue() : write(value);
  };
  return inner;
}

/// The trimmed items between commas, of which an empty text has none.
inline std::vector<std::string> items_in(const Value& value) {
  const std::string all = to_text(value);
  std::vector<std::string> items;
  if (all.empty()) return items;
  for (const std::string_view item : split(all, ',')) items.emplace_back(trim(item));
  return items;
}

inline MaybeValue as_list(const std::vector<std::string>& items) {
  return unless_empty(fmt::to_string(fmt::join(items, ",")));
}

inline Codec<std::vector<std::string>> list(const char* placeholder, bool keeps_blanks) {
  const auto read = [=](Key, const Value& v) {
    std::vector<std::string> items = items_in(v);
    if (!keeps_blanks) std::erase(items, "");
    return items;
  };
  // A type may be called "none".
  return {placeholder, read, as_list, true, std::string(keeps_blanks ? "none" : ",")};
}

/// Any of `names`, or "none".
template <class Enum, std::size_t kCount>
Codec<std::bitset<kCount>> some_of(const Names<Enum, kCount>& names) {
  const auto read = [=](Key, const Value& v) {
    std::bitset<kCount> chosen;
    if (to_text(v) == "none") return chosen;
    for (const std::string& item : items_in(v))
      chosen.set(static_cast<std::size_t>(names.parse(item)));
    return chosen;
  };
  const auto write = [=](const std::bitset<kCount>& chosen) {
    std::vector<std::string> items;
    for (std::size_t i = 0; i < kCount; ++i) {
      if (chosen[i]) items.emplace_back(names.words[i]);
    }
    return as_list(items);
  };
  return {"NAME,...", read, write, true};
}

/// Likewise, but numbers stay with the LABEL=NUMBER before them, as in `a=1,0,0,b=red`.
inline std::vector<std::string> items_with_triples_in(const Value& value) {
  std::vector<std::string> items;
  for (const std::string& item : items_in(value)) {
    if (items.empty() || !to_number(item)) {
      items.push_back(item);
    } else {
      items.back() += "," + item;
    }
  }
  return items;
}

/// LABEL=VALUE,... Where the placeholder begins with a bracket, a value alone gets the empty label.
template <class T>
Codec<Style::ByLabel<T>> by_label(const char* placeholder, T (*parse)(Key, std::string_view),
                                  const char* format = "{}") {
  const auto read = [=](Key key, const Value& value) {
    Style::ByLabel<T> values;
    constexpr bool kIsColor = std::is_same_v<T, Srgb>;
    for (const std::string_view item : kIsColor ? items_with_triples_in(value) : items_in(value)) {
      const std::size_t equals = item.rfind('=');
      const std::string_view label = equals == item.npos ? "" : trim(item.substr(0, equals));
      const std::string_view rest = trim(item.substr(equals + 1));
      if ((label.empty() && *placeholder != '[') || rest.empty())
        throw InputError("{} takes LABEL=VALUE,..., not {}", key, in_quotes(item));
      if (!values.emplace(label, parse(key, rest)).second)
        throw InputError("{} has two values for {}", key, label.empty() ? "all" : label);
    }
    return values;
  };
  const auto write = [=](const Style::ByLabel<T>& values) {
    std::vector<std::string> items;
    for (const auto& [label, value] : values)
      items.push_back((label.empty() ? "" : label + "=") +
                      fmt::format(fmt::runtime(format), value));
    return as_list(items);
  };
  return {placeholder, read, write, true};
}

/// NAME=X, NAME=X,Y,Z or NAME=COLOUR, between commas. The word "none" forgets those before it.
inline void add_parameters(Key key, const Value& value, ParameterValues& values) {
  const std::vector<std::string> items = items_in(value);
  const auto begins_one = [](const std::string& item) {
    return item == "none" || item.find('=') != std::string::npos;
  };
  for (auto first = items.begin(), end = first; first != items.end(); first = end) {
    end = std::find_if(first + 1, items.end(), begins_one);
    const std::string given = fmt::to_string(fmt::join(first, end, ","));
    if (given == "none") {
      values.clear();
      continue;
    }
    const std::size_t equals = given.find('=');
    const std::string name(trim(std::string_view(given).substr(0, equals)));
    const auto numbers = split(std::string_view(given).substr(equals + 1), ',');
    if (equals == given.npos || name.empty() || (numbers.size() != 1 && numbers.size() != 3))
      throw InputError("{} takes NAME=NUMBER or NAME=X,Y,Z or NAME=COLOUR, not {}", key,
                       in_quotes(given));
    const std::string what = fmt::format("{} {}", key, name);
    const auto at = [&](std::size_t i) {
      return checked_range(what, parse_number(what, trim(numbers[i])), -1e38, 1e38);
    };
    const std::string_view first_part = trim(numbers[0]);
    if (numbers.size() == 3) {
      values[name] = Vec3d{at(0), at(1), at(2)};
    } else if (const auto color = color_called(first_part); color && !to_number(first_part)) {
      values[name] = widen(linear_color(*color));
    } else {
      values[name] = at(0);
    }
  }
}

inline Codec<ParameterValues> parameters() {
  const auto read = [](Key key, const Value& value) {
    ParameterValues values;
    add_parameters(key, value, values);
    return values;
  };
  const auto write = [](const ParameterValues& values) {
    std::vector<std::string> items;
    for (const auto& [name, value] : values)
      items.push_back(name + "=" + std::visit([](auto held) { return to_text(held); }, value));
    return as_list(items);
  };
  return {"NAME=VALUE", read, write, true};
}

inline std::string parse_name(Key /*key*/, std::string_view name) { return std::string(name); }

inline double parse_radius(Key key, std::string_view radius) {
  return checked_range(key, parse_number(key, radius), limits::kSmallestRadius,
                       limits::kLargestLength);
}

inline Codec<Range> range() {
  const auto read = [](Key key, const Value& value) {
    const std::vector<std::string> ends = items_in(value);
    if (ends.size() != 2)
      throw InputError("{} takes LOW,HIGH, not {}", key, in_quotes(to_text(value)));
    const auto end = [&](std::size_t i) {
      return checked_range(key, parse_number(key, ends[i]), -1e100, 1e100);
    };
    if (end(0) == end(1)) throw InputError("the two ends of {} must differ", key);
    return Range{end(0), end(1)};
  };
  return {"LOW,HIGH", read, [](Range ends) { return fmt::format("{},{}", ends.low, ends.high); }};
}

/// A direction, or an empty text for none.
inline Codec<std::optional<Vec3d>> plane() {
  return {"AXIS|X,Y,Z", [](Key k, const Value& v) {
            return to_text(v).empty() ? std::nullopt : std::optional(as_direction(k, v));
          }};
}

/// Whether a value is the first of two words, or else the second; nothing if it is not a word.
inline std::optional<bool> is_first_word(Key key, const Value& value,
                                         std::array<std::string_view, 3> choices) {
  const auto* word = std::get_if<std::string>(&value);
  if (word == nullptr) return std::nullopt;
  if (*word != choices[0] && *word != choices[1])
    throw InputError("{}", unknown_name(key, *word, choices));
  return *word == choices[0];
}

inline Codec<Background> background() {
  using enum BackgroundKind;
  const auto read = [](Key k, const Value& v) -> Background {
    const std::string word = to_text(v);
    if (!color_called(word) && nearest_name(word, std::array<Key, 2>{"sky", "transparent"}))
      return {*is_first_word(k, v, {"sky", "transparent", "R,G,B"}) ? kSky : kTransparent, {}};
    return {kColor, checked_radiance(k, as_color(k, v))};
  };
  const auto write = [](const Background& value) -> Value {
    if (value.kind == kColor) return widen(value.color);
    return std::string(value.kind == kSky ? "sky" : "transparent");
  };
  return {"COLOUR|sky|transparent", read, write};
}

inline Codec<double> transfer() {
  constexpr double kSrgb = kernel::ToneMap::kSrgb;
  const auto read = [](Key k, const Value& v) {
    const auto is_srgb = is_first_word(k, v, {"srgb", "linear", "a gamma such as 2.2"});
    return !is_srgb ? checked_range(k, as_number(k, v), 0.1, 10) : *is_srgb ? kSrgb : 1;
  };
  const auto write = [](double gamma) -> Value {
    if (gamma != kSrgb && gamma != 1) return gamma;
    return std::string(gamma == 1 ? "linear" : "srgb");
  };
  return {"srgb|linear|GAMMA", read, write};
}

}  // namespace spherelab::codec
