#pragma once

#include "kernels/trace/box.h"
#include "kernels/trace/sphere.h"

// The layout of the grid. Its blocks are cubes of one size, and each is cut into as many cells as
// suit what is in it: Kalojanov, Billeter and Slusallek, "Two-Level Grids for Ray Tracing on GPUs",
// 2011. A cell lists the primitives whose surface passes through it.
//
// Lengths are in blocks, from the grid's low corner, unless they are said to be the scene's.

namespace spherelab::kernel {

struct CellPlace {
  uint32 x, y, z;
};

/// The places from `first` to `last`, of blocks or of one block's cells.
struct CellRange {
  CellPlace first, last;

  SPHERELAB_FN CellPlace sides() const {
    return {last.x - first.x + 1, last.y - first.y + 1, last.z - first.z + 1};
  }
  SPHERELAB_FN uint32 count() const { return sides().x * sides().y * sides().z; }

  SPHERELAB_FN CellPlace operator[](uint32 i) const {
    const uint32 row = i / sides().x;
    return {first.x + i % sides().x, first.y + row % sides().y, first.z + row / sides().y};
  }
};

/// The whole coordinates nearest to `position`, from 0 to `last`.
SPHERELAB_FN CellPlace place_of(Vec3 position, Vec3 last) {
  const Vec3 place = native_min(native_max(position, splat(0)), last);
  return {static_cast<uint32>(place.x), static_cast<uint32>(place.y), static_cast<uint32>(place.z)};
}

SPHERELAB_FN Vec3 corner_of(CellPlace place) {
  return {static_cast<float>(place.x), static_cast<float>(place.y), static_cast<float>(place.z)};
}

/// Goes through the places until `is_enough(place)`.
template <class Visit>
SPHERELAB_FN void visit_places(const CellRange& range, const Visit& is_enough) {
  // One loop keeps a GPU's lanes together where their ranges differ in shape.
  for (CellPlace at = range.first; at.z <= range.last.z && !is_enough(at);) {
    if (at.x++ < range.last.x) continue;
    at.x = range.first.x;
    if (at.y++ < range.last.y) continue;
    at.y = range.first.y;
    ++at.z;
  }
}

template <class Visit>
SPHERELAB_FN void for_each_place(const CellRange& range, const Visit& visit) {
  visit_places(range, [&](CellPlace place) { return visit(place), false; });
}

struct alignas(16) GridBlock {
  uint32 first_cell;  ///< Empty blocks share cell 0, which lists nothing.
  float resolution;   ///< Cells along each side.
  float cell_size;

  /// In cells, how far from a cell's middle a ray may go on before it needs another cell's list.
  /// It is a little over a half, and for an empty block reaches to the nearest that is not.
  float clearance;

  /// Those that `box` overlaps, if this block is at `place`.
  SPHERELAB_FN CellRange cells_in(const Box& box, CellPlace place) const {
    const Vec3 last = splat(resolution - 1);
    return {place_of((box.low - corner_of(place)) * resolution, last),
            place_of((box.high - corner_of(place)) * resolution, last)};
  }

  SPHERELAB_FN uint32 number_of(CellPlace cell) const {
    const auto side = static_cast<uint32>(resolution);
    return first_cell + cell.x + side * (cell.y + side * cell.z);
  }
};

/// Their numbers are worked out in floats.
constexpr uint32 kMostBlocks = 1U << 24;

struct Grid {
  const GridBlock* blocks;
  const uint32* starts;  ///< Where each cell's list begins in `entries`, then where the last ends.
  /// Indices of primitives, in no order within a cell. Copies would double the memory to save 5%.
  const uint32* entries;

  Vec3 reference;  ///< A point among them, in the scene, so that differences from it are precise.
  Box reach;       ///< In the scene, from `reference`. Every surface in it is listed.
  float scale;     ///< Blocks for each unit of the scene.
  Vec3 shift;      ///< Where `reference` is.

  /// Primitives are listed as if this much larger. Half is for rounding within the grid, and half
  /// for that of a ray's origin.
  float margin;

  Vec3 extent;  ///< Rays are clipped to the box from `margin` to here, which is inside the blocks.
  Vec3 last_block;
  float row_stride, layer_stride;

  SPHERELAB_FN CellRange blocks_in(const Box& box) const {
    return {place_of(box.low, last_block), place_of(box.high, last_block)};
  }

  SPHERELAB_FN uint32 number_of(Vec3 corner) const {
    return static_cast<uint32>(fma(corner.z, layer_stride, fma(corner.y, row_stride, corner.x)));
  }
};

}  // namespace spherelab::kernel
