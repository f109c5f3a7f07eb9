#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <variant>

#include "scenes/shot/shot.h"
#include "scenes/text/names.h"

// The one list of a shot's settings. Scene files, flags, --help and PNG metadata all read it.

namespace spherelab {

using SettingValue = std::variant<bool, double, Vec3d, std::string>;

struct Setting {
  std::string_view table;        ///< Of a scene file: "camera" or "render".
  std::string_view key;          ///< In that table.
  std::string_view placeholder;  ///< For --help; empty for a switch.
  std::string_view help;

  /// Throws an InputError that names `key` for a value of the wrong kind or out of range.
  void (*set)(Shot& shot, std::string_view key, const SettingValue& value);
  std::optional<SettingValue> (*get)(const Shot& shot);

  /// `key` with hyphens for underscores.
  std::string flag_name() const;

  /// From the text of its flag, which for a switch is "true" or "false".
  void set_from_text(Shot& shot, std::string_view text) const;
};

std::span<const Setting> all_settings();

/// The flags that give exactly this shot, with spaces between them and none within.
std::string flags_for(const Shot& shot);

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

inline constexpr Names<Integrator, 4> kIntegratorNames{"integrator",
                                                       {"whitted", "path", "ao", "studio"}};

inline constexpr Names<Aov, 5> kAovNames{"aov", {"color", "normal", "depth", "index", "cost"}};

}  // namespace spherelab
