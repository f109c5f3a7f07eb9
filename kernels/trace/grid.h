#pragma once

#include "kernels/trace/search.h"

// The layout of the uniform grid, in which each cell lists the spheres that reach into it.

namespace spherelab::kernel {

struct CellPlace {
  uint32 x, y, z;
};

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

  /// The coordinates of the cell nearest to `position`, which is relative to the low corner.
  SPHERELAB_FN CellPlace place_of(Vec3 position) const {
    const Vec3 cell = native_min(native_max(floor(position * cells_per_unit), splat(0)), last_cell);
    return {static_cast<uint32>(cell.x), static_cast<uint32>(cell.y), static_cast<uint32>(cell.z)};
  }

  SPHERELAB_FN uint32 number_of(CellPlace cell) const {
    return cell.x + cell.y * row_stride + cell.z * layer_stride;
  }
};

}  // namespace spherelab::kernel
