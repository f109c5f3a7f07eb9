#pragma once

#include "kernels/steps/survey.h"
#include "kernels/trace/grid.h"

// The steps that fill a grid, which is a counting sort of the spheres by the cells they reach.

namespace spherelab::kernel {

/// The cells that a sphere reaches into.
class Footprint {
 public:
  SPHERELAB_FN Footprint(const Grid& grid, const Member& member)
      : grid_(grid),
        center_(member.center - grid.reference + splat(grid.padding)),
        reach_(member.size + grid.margin),
        low_(grid.place_of(center_ - splat(reach_))),
        high_(grid.place_of(center_ + splat(reach_))) {}

  /// The cells of its box, which are no fewer than it has.
  SPHERELAB_FN uint64 box_cells() const {
    return uint64{high_.x - low_.x + 1} * (high_.y - low_.y + 1) * (high_.z - low_.z + 1);
  }

  SPHERELAB_FN uint32 middle_cell() const { return grid_.number_of(grid_.place_of(center_)); }

  template <class Visit>
  SPHERELAB_FN void for_each_cell(const Visit& visit) const {
    for (uint32 z = low_.z; z <= high_.z; ++z) {
      const float in_layer = square(reach_) - gap_squared(z, center_.z, grid_.cell_size.z);
      for (uint32 y = low_.y; y <= high_.y; ++y) {
        const float in_row = in_layer - gap_squared(y, center_.y, grid_.cell_size.y);
        for (uint32 x = low_.x; x <= high_.x; ++x) {
          if (gap_squared(x, center_.x, grid_.cell_size.x) <= in_row)
            visit(grid_.number_of({x, y, z}));
        }
      }
    }
  }

 private:
  SPHERELAB_FN static float gap_squared(uint32 cell, float center, float cell_size) {
    const float to_middle = fma(static_cast<float>(cell) + 0.5f, cell_size, -center);
    return square(max(abs(to_middle) - 0.5f * cell_size, 0.0f));
  }

  const Grid& grid_;
  Vec3 center_;
  float reach_;
  CellPlace low_, high_;
};

struct FootprintSizes {
  uint64 total, largest;
};

/// Bounds the work of the later steps, in a time that does not depend on the spheres' sizes.
struct MeasureFootprints {
  Bulk bulk;
  Grid grid;
  FootprintSizes* sizes;

  SPHERELAB_FN void operator()(Share share) const {
    FootprintSizes own{};
    for (const uint32 i : share) {
      const Member member = bulk[i];
      const uint64 cells = bulk.holds(member) ? Footprint(grid, member).box_cells() : 0;
      own = {own.total + cells, cells > own.largest ? cells : own.largest};
    }
    atomic_add(&sizes->total, own.total);
    atomic_raise(&sizes->largest, own.largest);
  }
};

struct CountEntries {
  Bulk bulk;
  Grid grid;
  uint32* counts;

  SPHERELAB_FN void operator()(Share share) const {
    for (const uint32 i : share) {
      const Member member = bulk[i];
      if (!bulk.holds(member)) continue;
      Footprint(grid, member).for_each_cell([&](uint32 cell) { atomic_add(counts + cell, 1U); });
    }
  }
};

/// A run of this many empty cells is no accident of a random scatter.
constexpr uint32 kVoidCells = 8;

struct Occupancy {
  uint64 sum_of_squares;  ///< Of the lists' lengths.
  uint64 void_cells;      ///< Those that end a run of kVoidCells empty ones.
  uint64 longest_list;
};

struct MeasureOccupancy {
  const uint32* starts;
  Occupancy* occupancy;

  SPHERELAB_FN void operator()(Share share) const {
    Occupancy own{};
    for (const uint32 cell : share) {
      const uint64 length = starts[cell + 1] - starts[cell];
      own.sum_of_squares += length * length;
      if (cell + 1 >= kVoidCells && starts[cell + 1] == starts[cell + 1 - kVoidCells])
        ++own.void_cells;
      if (length > own.longest_list) own.longest_list = length;
    }
    atomic_add(&occupancy->sum_of_squares, own.sum_of_squares);
    atomic_add(&occupancy->void_cells, own.void_cells);
    atomic_raise(&occupancy->longest_list, own.longest_list);
  }
};

/// Moves each cell's cursor from the start of its list to the end.
struct FillEntries {
  Bulk bulk;
  Grid grid;
  uint32* cursors;
  uint32* entries;

  SPHERELAB_FN void operator()(Share share) const {
    for (const uint32 i : share) {
      const Member member = bulk[i];
      if (!bulk.holds(member)) continue;
      Footprint(grid, member).for_each_cell([&](uint32 cell) {
        entries[atomic_add(cursors + cell, 1U)] = i;
      });
    }
  }
};

/// Puts the first of several twins in the places of the others. Twins have the same footprint, and
/// a sphere that is listed twice is only tested twice.
struct MergeTwins {
  Bulk bulk;
  Grid grid;
  uint32* entries;

  SPHERELAB_FN void operator()(Share share) const {
    for (const uint32 i : share) {
      const Member member = bulk[i];
      if (!bulk.holds(member)) continue;
      const Footprint footprint(grid, member);
      const uint32 first = first_twin(member, footprint.middle_cell());
      if (first == i) continue;
      footprint.for_each_cell([&](uint32 cell) {
        for (uint32 entry = grid.starts[cell]; entry < grid.starts[cell + 1]; ++entry) {
          if (atomic_peek(entries + entry) == i) atomic_exchange(entries + entry, first);
        }
      });
    }
  }

  SPHERELAB_FN uint32 first_twin(const Member& member, uint32 cell) const {
    uint32 first = member.index;
    const uint32 end = grid.starts[cell + 1];
    for (uint32 entry = grid.starts[cell]; entry < end; ++entry) {
      const uint32 other = atomic_peek(entries + entry);
      if (other < first && are_twins(member, bulk[other])) first = other;
    }
    return first;
  }
};

}  // namespace spherelab::kernel
