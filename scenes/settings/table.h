#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <variant>

#include "scenes/model/shot.h"
#include "support/text/names.h"

// The one list of a shot's settings. Scene files, flags, --help and PNG metadata all read it.

namespace spherelab {

using SettingValue = std::variant<bool, double, Vec3d, std::string>;

struct Setting {
  std::string_view table;        ///< Of a scene file: "camera", "render" or "particles".
  std::string_view key;          ///< In that table.
  std::string_view placeholder;  ///< For --help; empty for a switch.
  std::string_view help;

  /// Throws an InputError that names `key` for a value of the wrong kind or out of range.
  void (*set)(Shot& shot, std::string_view key, const SettingValue& value);
  std::optional<SettingValue> (*get)(const Shot& shot);

  bool takes_text = false;  ///< As it is typed, even where that looks like numbers.

  /// `key` with hyphens for underscores.
  std::string flag_name() const;

  /// --name=value, as one word of a shell.
  std::string flag(const SettingValue& value) const;

  /// From the text of its flag, which for a switch is "true" or "false".
  void set_from_text(Shot& shot, std::string_view text) const;
};

std::span<const Setting> all_settings();

/// By its key, or the name of its flag. Throws an InputError if there is none.
const Setting& setting_called(std::string_view name);

/// Those of "particles".
std::span<const Setting> style_settings();

/// `style`, with every setting of `overrides` that is given.
Style overridden(const Style& style, const Style& overrides);

/// The flags that give exactly this shot, as a shell takes them.
std::string flags_for(const Shot& shot);

/// What was typed for the flag of that name, if anything.
using FlagText = std::function<std::optional<std::string>(const std::string& name)>;

/// Every setting, and --size.
void apply_typed_flags(Shot& shot, const FlagText& text_of);

/// `shot`, overridden by flags in the form that `flags_for` gives.
Shot with_flags(Shot shot, std::string_view flags);

/// Reads a flag's text as a number, as three numbers with commas, or else as a word.
SettingValue parse_setting_value(std::string_view text);

/// The text that `parse_setting_value` reads back exactly.
std::string to_text(const SettingValue& value);

/// These throw an InputError that names `key` when the value is of another kind.
double as_number(std::string_view key, const SettingValue& value);
Vec3d as_triple(std::string_view key, const SettingValue& value);
std::string as_word(std::string_view key, const SettingValue& value);
bool as_switch(std::string_view key, const SettingValue& value);

/// Three numbers that are not all 0, or an axis such as "z" or "-x".
Vec3d as_direction(std::string_view key, const SettingValue& value);

inline constexpr Names<Integrator, 4> kIntegratorNames{"integrator",
                                                       {"whitted", "path", "ao", "studio"}};

inline constexpr Names<Aov, 5> kAovNames{"aov", {"color", "normal", "depth", "index", "cost"}};

}  // namespace spherelab
