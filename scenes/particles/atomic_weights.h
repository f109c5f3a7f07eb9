#pragma once

#include <optional>
#include <string_view>

namespace spherelab {

/// The element whose standard atomic weight is nearest to `mass`, if it is within `tolerance`.
std::optional<std::string_view> element_of_mass(double mass, double tolerance);

}  // namespace spherelab
