#pragma once

#include "kernels/steps/survey.h"
#include "kernels/trace/grid.h"

// The steps that choose how finely to cut each block of a grid.

namespace spherelab::kernel {

/// The blocks that each member passes through. As a step's items, a small member is one, and a
/// large one is kParts, so that it does not hold up all the rest.
struct Footprints {
  static constexpr uint32 kParts = 32;

  Bulk bulk;
  Reach reach;
  Grid grid;
  const Member* ordered;  ///< All the spheres, block by block; or null, for the scene's order.
  const uint32* large;    ///< Places in that order.
  uint32 large_count;

  SPHERELAB_FN Member operator[](uint32 i) const {
    return ordered != nullptr ? ordered[i] : bulk[i];
  }
  SPHERELAB_FN uint32 item_count() const { return large_count * kParts + bulk.count; }

  SPHERELAB_FN bool has(const Member& member) const {
    return bulk.holds(member) && reach.touches(member);
  }
  SPHERELAB_FN bool is_large(const Member& member) const {
    return member.size * grid.scale > 0.25f;
  }

  SPHERELAB_FN Shell surface_of(const Member& member) const {
    Shell shell = member.surface(grid.reference, grid.scale, grid.shift, grid.margin);
    if (bulk.is_ball(member)) shell.inner = 0;
    return shell;
  }

  /// Calls `visit(member, surface, place)` for the item's blocks.
  template <class Visit>
  SPHERELAB_FN void for_each_block(uint32 item, const Visit& visit) const {
    const bool is_part = item < large_count * kParts;
    const Member member = (*this)[is_part ? large[item / kParts] : item - large_count * kParts];
    if (!has(member) || is_large(member) != is_part) return;
    const Shell surface = surface_of(member);
    const CellRange range = grid.blocks_in(surface.bounds());
    const auto try_block = [&](CellPlace place) {
      if (surface.meets_cube(corner_of(place) + splat(0.5f), 0.5f)) visit(member, surface, place);
    };
    if (!is_part) return for_each_place(range, try_block);
    for (uint32 i = item % kParts; i < range.count(); i += kParts) try_block(range[i]);
  }
};

struct KeyByBlock {
  Footprints footprints;
  uint32* keys;
  uint32* indices;

  SPHERELAB_FN void operator()(Share share) const {
    const Grid& grid = footprints.grid;
    for (const uint32 i : share) {
      const Vec3 center = footprints.surface_of(footprints.bulk[i]).center;
      keys[i] = grid.number_of(corner_of(place_of(center, grid.last_block)));
      indices[i] = i;
    }
  }
};

struct GatherByIndex {
  Bulk bulk;
  const uint32* indices;
  Member* members;

  SPHERELAB_FN void operator()(Share share) const {
    for (const uint32 i : share) members[i] = bulk[indices[i]];
  }
};

struct LargeMembers {
  uint64 blocks;  ///< In all their boxes, which bounds the work of the later steps.
  uint32 count;
};

struct ListLarge {
  Footprints footprints;
  LargeMembers* total;
  uint32* large;

  SPHERELAB_FN void operator()(Share share) const {
    uint64 blocks = 0;
    append(
        share, &total->count,
        [&](uint32 i) {
          const Member member = footprints[i];
          return footprints.is_large(member) && footprints.has(member);
        },
        [&](uint32 i, uint32 at) {
          large[at] = i;
          const Box box = footprints.surface_of(footprints[i]).bounds();
          blocks += footprints.grid.blocks_in(box).count();
        });
    add_to_total(&total->blocks, blocks);
  }
};

/// What passes through a block.
struct alignas(16) Census {
  static constexpr float kStepsInABlock = 256;

  uint64 widths_and_count;  ///< In the high and low words. A width is at most a block's, in steps.
  uint64 eighths;           ///< A bit for each eighth of an eighth that is nearest to a centre.
};

struct TakeCensus {
  Footprints footprints;
  Census* census;

  SPHERELAB_FN void operator()(Share share) const {
    for (const uint32 item : share) {
      footprints.for_each_block(item, [&](const Member&, const Shell& surface, CellPlace place) {
        Census& block = census[footprints.grid.number_of(corner_of(place))];
        const float width = native_min(2 * surface.outer, 1.0f) * Census::kStepsInABlock;
        const auto steps = static_cast<uint32>(floor(width + 0.5f));
        atomic_add(&block.widths_and_count, uint64{steps} << 32 | 1);
        const CellPlace at = place_of((surface.center - corner_of(place)) * 4, splat(3));
        atomic_set_bits(&block.eighths, uint64{1} << (at.x + 4 * at.y + 16 * at.z));
      });
    }
  }
};

/// How fine the cells are. Finer ones have shorter lists, but take more steps and more memory.
struct Fineness {
  float cells_per_member;       ///< Where the members are, in a block that they fill only in part.
  float most_cells_per_member;  ///< In the whole block.
  float least_cell_size;        ///< In mean widths.
};

struct BlockTotals {
  uint64 cells, members;
  uint64 crowding;  ///< The sum over members of the number that each has to a cell.
};

/// No empty block claims more than this many empty ones around it.
constexpr uint32 kFarthestLeap = 16;

struct ChooseResolutions {
  static constexpr uint32 kFinest = 32;

  const Census* census;
  Fineness fineness;
  uint32* cell_counts;
  uint32* distances;  ///< 0 for a block with members, and else kFarthestLeap.
  BlockTotals* totals;

  SPHERELAB_FN void operator()(Share share) const {
    BlockTotals own{};
    for (const uint32 i : share) {
      const auto members = static_cast<uint32>(census[i].widths_and_count);
      const uint32 side = members == 0 ? 0 : resolution_for(census[i]);
      const uint32 cells = cell_counts[i] = side * side * side;
      distances[i] = members == 0 ? kFarthestLeap : 0;
      if (members == 0) continue;
      own = {own.cells + cells, own.members + members,
             own.crowding + uint64{members} * (members / cells)};
    }
    add_to_total(&totals->cells, own.cells);
    add_to_total(&totals->members, own.members);
    add_to_total(&totals->crowding, own.crowding);
  }

  SPHERELAB_FN uint32 resolution_for(const Census& block) const {
    const auto members = static_cast<float>(static_cast<uint32>(block.widths_and_count));
    const auto widths = static_cast<float>(block.widths_and_count >> 32) / Census::kStepsInABlock;
    // Scattered at random over the whole block, they would mark about this share of its parts.
    const float scattered = members / (members + 64);
    const float filled = min(static_cast<float>(count_bits(block.eighths)) / 64 / scattered, 1.0f);
    const float cells =
        members * min(fineness.cells_per_member / filled, fineness.most_cells_per_member);
    for (uint32 side = 1; side < kFinest; ++side) {
      const float finer = static_cast<float>(side) + 0.5f;
      if (finer * finer * finer > cells || finer * widths * fineness.least_cell_size > members)
        return side;
    }
    return kFinest;
  }
};

/// One axis's part of the chessboard distance from each block to the nearest with members.
struct SpreadDistances {
  const uint32* known;
  uint32* distances;
  uint32 stride, length;  ///< Of the axis.

  SPHERELAB_FN void operator()(Share share) const {
    for (const uint32 i : share) {
      const uint32 at = i / stride % length;
      uint32 least = known[i];
      for (uint32 away = 1; away < least; ++away) {
        if (away <= at) least = min(least, known[i - away * stride]);
        if (at + away < length) least = min(least, known[i + away * stride]);
        if (least < away) least = away;
      }
      distances[i] = least;
    }
  }
};

struct FillBlocks {
  const uint32* cells_before;  ///< Of each block, and then of all.
  const uint32* distances;
  float overshoot;  ///< A ray goes this far past a cell's wall, so rounding cannot hold it there.
  GridBlock* blocks;

  SPHERELAB_FN void operator()(Share share) const {
    for (const uint32 i : share) {
      const uint32 cells = cells_before[i + 1] - cells_before[i];
      uint32 side = 1;
      while (side * side * side < cells) ++side;
      const auto resolution = static_cast<float>(side);
      const float room = cells == 0 ? static_cast<float>(distances[i]) - 0.5f : 0.5f;
      blocks[i] = {cells == 0 ? 0 : 1 + cells_before[i], resolution, 1 / resolution,
                   fma(overshoot, resolution, room)};
    }
  }
};

}  // namespace spherelab::kernel
