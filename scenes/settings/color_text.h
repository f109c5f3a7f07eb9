#pragma once

#include <optional>
#include <string_view>

#include "scenes/settings/table.h"

// Colours as users write them: a name of CSS, #rgb, #rrggbb, or three linear numbers.

namespace spherelab {

/// For a name, in any letter case, or for hex digits.
std::optional<Srgb> color_called(std::string_view word);

/// These throw an InputError that names `key`. The first rounds numbers to 8 bits, and the second
/// leaves their range to the caller.
Srgb parse_srgb(std::string_view key, std::string_view text);
Vec3d as_color(std::string_view key, const SettingValue& value);

}  // namespace spherelab
