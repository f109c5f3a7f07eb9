#pragma once

#include <functional>
#include <string_view>

#include "app/inspect/device_code.h"

// From bytes to units. Damage is an InputError.

namespace spherelab {

/// Called between pieces of work, so that the pages of a large file can be given back.
using ReleasePages = std::function<void()>;

/// Of a cubin or PTX.
FoundImage image_of(std::string_view bytes);

/// A unit for each of the fatbins that fill `bytes`.
std::vector<CodeUnit> units_of_fatbins(std::string_view bytes, CodeUnit::Role role,
                                       const ReleasePages& release);

/// The fatbins, cubins and PTX that lie anywhere in `bytes`. What only begins like one is passed
/// over.
std::vector<FoundImage> images_among(std::string_view bytes, const ReleasePages& release);

}  // namespace spherelab
