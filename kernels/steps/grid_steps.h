#pragma once

#include "kernels/steps/block_steps.h"

// The steps that fill a grid's cells, which is a counting sort of the members by cell.

namespace spherelab::kernel {

/// Goes through the cells of the block at `place` that `surface` passes through, until
/// `is_enough(cell)`.
template <class Visit>
SPHERELAB_FN void visit_cells(const Grid& grid, const Shell& surface, CellPlace place,
                              const Visit& is_enough) {
  const GridBlock block = load(grid.blocks + grid.number_of(corner_of(place)));
  const Vec3 first_middle = corner_of(place) + splat(0.5f * block.cell_size);
  visit_places(block.cells_in(surface.bounds(), place), [&](CellPlace cell) {
    const Vec3 middle = fma(corner_of(cell), block.cell_size, first_middle);
    return surface.meets_cube(middle, 0.5f * block.cell_size) && is_enough(block.number_of(cell));
  });
}

struct CountEntries {
  Footprints footprints;
  uint32* counts;

  SPHERELAB_FN void operator()(Share share) const {
    for (const uint32 item : share) {
      footprints.for_each_block(item, [&](const Member&, const Shell& surface, CellPlace place) {
        visit_cells(footprints.grid, surface, place, [&](uint32 cell) {
          atomic_add(counts + cell, 1U);
          return false;
        });
      });
    }
  }
};

struct ListLengths {
  uint64 sum, sum_of_squares;
};

struct MeasureLists {
  const uint32* counts;
  ListLengths* lengths;

  SPHERELAB_FN void operator()(Share share) const {
    ListLengths own{};
    for (const uint32 cell : share) {
      const uint64 length = counts[cell];
      own = {own.sum + length, own.sum_of_squares + length * length};
    }
    add_to_total(&lengths->sum, own.sum);
    add_to_total(&lengths->sum_of_squares, own.sum_of_squares);
  }
};

/// Moves each cell's cursor from the start of its list to the end.
struct FillEntries {
  Footprints footprints;
  uint32* cursors;
  uint32* entries;

  SPHERELAB_FN void operator()(Share share) const {
    for (const uint32 item : share) {
      footprints.for_each_block(item,
                                [&](const Member& member, const Shell& surface, CellPlace place) {
                                  visit_cells(footprints.grid, surface, place, [&](uint32 cell) {
                                    entries[atomic_add(cursors + cell, 1U)] = member.index;
                                    return false;
                                  });
                                });
    }
  }
};

/// Puts the first of several twins in the places of the others. Twins are in the same cells, so any
/// one cell shows them all, and a sphere that is listed twice is only tested twice.
struct MergeTwins {
  Footprints footprints;
  uint32* entries;

  SPHERELAB_FN void operator()(Share share) const {
    for (const uint32 item : share) {
      uint32 first = kNoSphere;
      footprints.for_each_block(item,
                                [&](const Member& member, const Shell& surface, CellPlace place) {
                                  if (first == member.index || footprints.bulk.is_ball(member))
                                    return;
                                  visit_cells(footprints.grid, surface, place, [&](uint32 cell) {
                                    if (first == kNoSphere) first = first_twin(member, cell);
                                    if (first != member.index) replace(cell, member.index, first);
                                    return first == member.index;
                                  });
                                });
    }
  }

  SPHERELAB_FN uint32 first_twin(const Member& member, uint32 cell) const {
    uint32 first = member.index;
    const uint32 end = footprints.grid.starts[cell + 1];
    for (uint32 entry = footprints.grid.starts[cell]; entry < end; ++entry) {
      const uint32 other = atomic_peek(entries + entry);
      if (other < first && are_twins(member, footprints.bulk[other])) first = other;
    }
    return first;
  }

  SPHERELAB_FN void replace(uint32 cell, uint32 later, uint32 first) const {
    const uint32 end = footprints.grid.starts[cell + 1];
    for (uint32 entry = footprints.grid.starts[cell]; entry < end; ++entry) {
      if (atomic_peek(entries + entry) == later) atomic_exchange(entries + entry, first);
    }
  }
};

}  // namespace spherelab::kernel
