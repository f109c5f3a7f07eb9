#pragma once

#include "backends/index/index.h"

namespace spherelab {

/// Gives `index` a grid over the members that touch `reach`. Returns false where a tree would be
/// faster or smaller.
bool try_build_grid(Device& device, const kernel::Reach& reach, const kernel::Survey& survey,
                    Index& index);

/// Gives `index` a tree over the `count` members that are strays from `left_out`.
void build_tree(Device& device, const kernel::Reach& left_out, std::uint32_t count, Index& index);

}  // namespace spherelab
