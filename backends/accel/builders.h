#pragma once

#include "backends/accel/accel.h"

namespace spherelab {

/// Gives `accel` a grid over the members that touch `reach`. Returns false where a tree would be
/// faster or smaller.
bool try_build_grid(Device& device, const kernel::Reach& reach, const kernel::Survey& survey,
                    Accel& accel);

/// Gives `accel` a tree over the `count` members that are strays from `left_out`.
void build_bvh(Device& device, const kernel::Reach& left_out, std::uint32_t count, Accel& accel);

}  // namespace spherelab
