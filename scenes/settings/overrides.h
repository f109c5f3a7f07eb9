#pragma once

#include <map>
#include <string>
#include <vector>

#include "scenes/settings/table.h"

namespace spherelab {

/// The one flag that stands for two settings, and so has no row in the table.
inline constexpr struct {
  const char *name = "size", *placeholder = "WxH", *help = "Width and height in pixels";
} kSizeFlag;

struct TypedFlag {
  std::string name;  ///< A setting's key, its flag without the dashes, or "size".
  std::string text;
};

/// Values for some of the settings, which take the place of a scene's own.
struct Overrides {
  /// Keyed by rows of the table, and so in its order.
  std::map<const Setting*, SettingValue> values;

  /// Every value that `settings` have.
  static Overrides of(const Settings& settings);
  /// Throws an InputError for a value that is out of range.
  Settings over(Settings settings) const;

  /// As if the flags of `later` came after these. An eye and a view take each other's place.
  void add(const Overrides& later);
};

/// The one place where text becomes settings. Of two flags with one name, the later counts,
/// unless the setting accumulates. Throws an InputError for an unknown name or a wrong value.
Overrides parse_flags(const std::vector<TypedFlag>& flags);
/// The same for --NAME=VALUE words, quoted as for a shell and as `flags_for` gives them.
Overrides parse_flag_line(std::string_view line);

/// `inner`, with every setting that `outer` gives.
inline DataSettings overridden(const DataSettings& inner, const DataSettings& outer) {
  Settings upper;
  Settings lower;
  upper.data = outer;
  lower.data = inner;
  return Overrides::of(upper).over(lower).data;
}

}  // namespace spherelab
