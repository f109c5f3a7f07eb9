#pragma once

#include "kernels/trace/search.h"

// The layout of the uniform grid, in which each cell lists the spheres that reach into it.

namespace spherelab::kernel {

/// Cell (x, y, z) is number x + y * row_stride + z * layer_stride.
struct Grid {
  const uint32* starts;   ///< Where each cell's list begins in `entries`, then where the last ends.
  const uint32* entries;  ///< Indices of spheres, in no order within a cell.
  Vec3 reference;         ///< The least of the centres, so that differences from it are precise.
  float padding;          ///< From the grid's low corner to `reference`, along each axis.
  Vec3 extent;
  Vec3 cell_size, cells_per_unit;
  Vec3 last_cell;  ///< Its coordinates.
  uint32 row_stride, layer_stride;

  /// Spheres are listed as if this much larger. Half is for rounding within the grid, and half for
  /// that of a ray's origin.
  float margin;
};

}  // namespace spherelab::kernel
