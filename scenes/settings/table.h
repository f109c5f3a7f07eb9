#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <variant>

#include "scenes/model/settings.h"
#include "support/text/names.h"

// The one list of settings. Scene files, flags, --help and PNG metadata all read it.

namespace spherelab {

using SettingValue = std::variant<bool, double, Vec3d, std::string>;

struct Setting {
  std::string_view table;   ///< Of a scene file: "camera", "render" or "particles".
  std::string_view key;     ///< In that table.
  std::string placeholder;  ///< For --help; empty for a switch.
  std::string_view help;

  /// Throws an InputError that names `key` for a value of the wrong kind or out of range.
  std::function<void(Settings&, std::string_view key, const SettingValue&)> set;
  std::function<std::optional<SettingValue>(const Settings&)> get;

  bool takes_text = false;   ///< As it is typed, even where that looks like numbers.
  bool accumulates = false;  ///< Its flag may be repeated, and each adds to what is there.

  /// For one that may be absent: the value that takes it away, such as 0 or "none".
  std::optional<SettingValue> off = {};

  char separator = ',';  ///< Between the values of one that accumulates.

  /// `key` with hyphens for underscores.
  std::string flag_name() const;
};

std::span<const Setting> all_settings();

/// By its key, or the name of its flag. Throws an InputError if there is none.
const Setting& setting_called(std::string_view name);

/// The flags that give exactly these settings, as a shell takes them.
std::string flags_for(const Settings& settings);

/// The same over a scene's own settings: those that it `may_have`, and these lack, are turned off.
std::string flags_for(const Settings& settings,
                      const std::function<bool(const Setting&)>& may_have);
std::string flags_for(const Settings& settings, const Settings& own);

/// The text of a flag that gives exactly this value.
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

inline constexpr Names<LayerKind, 4> kLayerNames{"layer", {"normal", "depth", "albedo", "index"}};

}  // namespace spherelab
