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
        low_(cell_at(center_ - splat(reach_))),
        high_(cell_at(center_ + splat(reach_))) {}

  /// The cells of its box, which are no fewer than it has.
  SPHERELAB_FN uint64 box_cells() const {
    const Vec3 sides = high_ - low_ + splat(1);
    return uint64{whole(sides.x)} * whole(sides.y) * whole(sides.z);
  }

  SPHERELAB_FN uint32 middle_cell() const {
    const Vec3 cell = cell_at(center_);
    return number_of(whole(cell.x), whole(cell.y), whole(cell.z));
  }

  template <class Visit>
  SPHERELAB_FN void for_each_cell(const Visit& visit) const {
    for (uint32 z = whole(low_.z); z <= whole(high_.z); ++z) {
      const float in_layer = square(reach_) - gap_squared(z, center_.z, grid_.cell_size.z);
      for (uint32 y = whole(low_.y); y <= whole(high_.y); ++y) {
        const float in_row = in_layer - gap_squared(y, center_.y, grid_.cell_size.y);
        for (uint32 x = whole(low_.x); x <= whole(high_.x); ++x) {
          if (gap_squared(x, center_.x, grid_.cell_size.x) <= in_row) visit(number_of(x, y, z));
        }
      }
    }
  }

 private:
  SPHERELAB_FN static uint32 whole(float x) { return static_cast<uint32>(x); }

  SPHERELAB_FN static float gap_squared(uint32 cell, float center, float cell_size) {
    const float to_middle = fma(static_cast<float>(cell) + 0.5f, cell_size, -center);
    return square(max(abs(to_middle) - 0.5f * cell_size, 0.0f));
  }

  SPHERELAB_FN Vec3 cell_at(Vec3 position) const {
    return native_min(native_max(floor(position * grid_.cells_per_unit), splat(0)),
                      grid_.last_cell);
  }

  SPHERELAB_FN uint32 number_of(uint32 x, uint32 y, uint32 z) const {
    return x + y * grid_.row_stride + z * grid_.layer_stride;
  }

  const Grid& grid_;
  Vec3 center_;
  float reach_;
  Vec3 low_, high_;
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
