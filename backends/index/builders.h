#pragma once

#include "backends/index/index.h"

namespace spherelab {

/// Gives `index` a grid over `bulk`, or returns false where a tree would be faster or smaller.
bool try_build_grid(Device& device, const kernel::Bulk& bulk, const kernel::Survey& survey,
                    Index& index);

void build_tree(Device& device, const kernel::Bulk& bulk, Index& index);

}  // namespace spherelab
