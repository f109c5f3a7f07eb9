#pragma once

#include "backends/device/device.h"

namespace spherelab {

/// Gives `count` spheres the centres in a caller's array. Both are in the device's memory. It waits
/// for all work on the device, and is done with the array on return. Throws an InputError, and
/// moves nothing, if the centres are not there or one is out of range.
void take_centers(Device& device, const kernel::Centers& centers, std::uint32_t count,
                  kernel::Sphere* spheres);

}  // namespace spherelab
