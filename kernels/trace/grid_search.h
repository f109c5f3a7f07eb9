#pragma once

#include "kernels/trace/grid.h"
#include "kernels/trace/search.h"

namespace spherelab::kernel {

/// The part of a ray that is inside a box.
struct RaySpan {
  float entry, length;  ///< The length is not positive if there is none.
};

/// `inverse` is the reciprocal of the ray's direction.
SPHERELAB_FN RaySpan span_in(const Box& box, Vec3 origin, Vec3 inverse) {
  const Vec3 low = (box.low - origin) * inverse;
  const Vec3 high = (box.high - origin) * inverse;
  const float entry = native_max(native_max(native_min(low, high)), 0.0f);
  return {entry, native_min(native_max(low, high)) - entry};
}

/// A cell's part of the grid's entries.
struct CellList {
  uint32 first, end;
};

/// The cells along a line. Each is looked up from the distance gone, so rounding does not build up,
/// and a step through a small cell is the same code as a leap through empty blocks.
struct CellWalk {
  Vec3 start;
  Vec3 inverse;  ///< Of the line's direction.
  float gone, length;

  SPHERELAB_FN bool has_more() const { return gone < length; }
  SPHERELAB_FN void stop_at(float distance) { length = native_min(distance, length); }

  SPHERELAB_FN CellList next_cell(const Grid& grid, Vec3 direction) {
    const Vec3 position = fma(direction, gone, start);
    const Vec3 corner = floor(position);
    const GridBlock block = load(grid.blocks + grid.number_of(corner));

    // With the cells' middles at whole coordinates, rounding finds the cell.
    const Vec3 within = fma(position - corner, block.resolution, splat(-0.5f));
    const Vec3 biased = within + splat(kWholeBias);
    const Vec3 middle = biased - splat(kWholeBias);
    const Vec3 walls = fma(abs(inverse), block.clearance, (middle - within) * inverse);
    gone = fma(native_min(walls), block.cell_size, gone);
    const float row = fma(middle.z, block.resolution, middle.y);
    const uint32* const list =
        grid.starts + (block.first_cell + unbiased(fma(row, block.resolution, biased.x)));
    return {load(list), load(list + 1)};
  }
};

/// Tests one row of the cells that `box` overlaps, and moves `block` and `row` on to the next.
/// After the last they are both 0 again. A block that is mostly overlapped counts as one row.
template <class Query>
SPHERELAB_FN void search_row(const Grid& grid, const Box& box, uint32& block, uint32& row,
                             const Query& query) {
  const CellRange blocks = grid.blocks_in(box);
  const CellPlace place = blocks[block];
  const GridBlock cells = load(grid.blocks + grid.number_of(corner_of(place)));
  CellRange rows = cells.cells_in(box, place);
  const uint32 spanned = cells.number_of(rows.last) - cells.number_of(rows.first) + 1;
  const bool is_one_row = spanned <= 2 * rows.count();
  const uint32 length = is_one_row ? spanned : rows.sides().x;
  if (is_one_row) rows.last = rows.first;
  rows.last.x = rows.first.x;
  const uint32* const list = grid.starts + cells.number_of(rows[row]);
  if (++row == rows.count()) row = 0;
  if (row == 0 && ++block == blocks.count()) block = 0;

  ++query.tests;
  const uint32 end = load(list + length);
  SPHERELAB_NO_UNROLL
  for (uint32 entry = load(list); entry < end; ++entry) query.test(load(grid.entries + entry));
}

/// From thousands of cells away, rounding blurs a ray by more than the grid's margin. This covers
/// such a beam with a chain of boxes, however wide it is. Nested loops would look hot to a GPU's
/// compiler, which would give this rare case the registers of the common one.
template <class Query>
SPHERELAB_FN void search_beam(const Grid& grid, Vec3 origin, float blur, const Query& query) {
  constexpr float kShortestStep = 0.25f;
  const Vec3 direction = query.ray.direction;
  const RaySpan span =
      span_in({splat(-blur), grid.extent + splat(blur)}, origin, reciprocal(off_axis(direction)));
  const float longest = sum_of_magnitudes(grid.extent) + 6 * blur;  // Even with no direction.
  const float length = native_min(span.length, longest);
  uint32 block = 0;
  uint32 row = 0;
  SPHERELAB_NO_UNROLL
  for (float along = 0; along < length && !query.is_answered();) {
    if (span.entry + along > query.hit.distance * grid.scale) return;
    const float step = native_max(kShortestStep, blur);
    const Vec3 middle = fma(direction, along + 0.5f * step, fma(direction, span.entry, origin));
    const Vec3 reach = fma(abs(direction), 0.5f * step, splat(blur));
    search_row(grid, {middle - reach, middle + reach}, block, row, query);
    if (block == 0 && row == 0) along += step;
  }
}

/// The walk that the query needs, which begins at `entry` along its ray. A beam is searched at
/// once.
template <class Query>
SPHERELAB_FN CellWalk enter_grid(const Grid& grid, const Query& query, float& entry) {
  const BlurredOrigin origin = origin_from(grid.reference, query.ray);
  const Vec3 position = fma(origin.position, grid.scale, grid.shift);
  const Vec3 direction = query.ray.direction;
  const Vec3 inverse = reciprocal(off_axis(direction));
  const RaySpan span = span_in({splat(grid.margin), grid.extent}, position, inverse);
  entry = span.entry;
  CellWalk walk{fma(direction, entry, position), inverse, 0,
                native_min(fma(query.hit.distance, grid.scale, -entry), span.length)};

  // A user's ray may be anything, and must not walk out of the grid.
  const float blur = fma(origin.blur, grid.scale, 0 * sum_of_magnitudes(direction));
  if (!(2 * blur <= grid.margin)) {
    walk.length = 0;
    if (is_finite(blur)) search_beam(grid, position, blur, query);
  }
  return walk;
}

#ifndef __CUDACC__
/// Finds each cell before it tests the last, so a CPU has that under way when it mispredicts.
template <Search kSearch>
void search_ahead(const Grid& grid, CellWalk walk, float entry, const Query<kSearch>& query) {
  CellList list{};
  while (walk.has_more() && !query.is_answered()) {
    const CellList next = walk.next_cell(grid, query.ray.direction);
    __builtin_prefetch(grid.entries + next.first);
    ++query.tests;
    query.test_list(grid.entries, list.first, list.end);
    list = next;
    if (kSearch != Search::kAny) walk.stop_at(fma(query.hit.distance, grid.scale, -entry));
  }
  query.test_list(grid.entries, list.first, list.end);
}
#else
/// A capsule's test is long, and at any moment few lanes of a warp need it. So each lane only notes
/// the balls that it may hit for a few turns, and then they all test theirs together.
template <class Query>
SPHERELAB_FN void search_in_rounds(const Grid& grid, CellWalk walk, float entry,
                                   const Query& query) {
  constexpr uint32 kTurns = 4, kBallsATurn = 3;
  CellList list{};
  uint32 noted[kTurns * kBallsATurn];
  uint32 last = kNoSphere;  // A ball is often in the next cell too.
  SPHERELAB_NO_UNROLL
  while ((list.first < list.end || walk.has_more()) && !query.is_answered()) {
    uint32 count = 0;
    SPHERELAB_NO_UNROLL
    for (uint32 turn = 0; turn < kTurns; ++turn, list.first += kBallsATurn) {
      if (list.first >= list.end && walk.has_more())
        list = walk.next_cell(grid, query.ray.direction);
      if (list.first >= list.end) continue;
      SPHERELAB_UNROLL
      for (uint32 i = 0; i < kBallsATurn; ++i) {
        const uint32 index = load(grid.entries + min(list.first + i, list.end - 1));
        if (both(approach(load(query.spheres + index), query.ray).may_hit(),
                 both(index != last, index != query.ray.from)))
          noted[count++] = last = index;
      }
    }
    SPHERELAB_NO_UNROLL
    for (uint32 i = 0; i < count && !query.is_answered(); ++i) query.test(noted[i]);
    if (Query::kFindsNearest) walk.stop_at(fma(query.hit.distance, grid.scale, -entry));
  }
}
#endif

/// Takes at most `kMostTurns` turns, unless that is 0. Then it returns how far it has `gone`, for a
/// later call to go on from; or 0 once the search is complete.
template <uint32 kMostTurns = 0, class Query>
SPHERELAB_FN float search_grid(const Grid& grid, const Query& query, float gone = 0) {
  float entry = 0;
  CellWalk walk = enter_grid(grid, query, entry);
  walk.gone = gone;
  if constexpr (Query::kMayEndEarly) {
#ifdef __CUDACC__
    if (query.capsules.exist()) return search_in_rounds(grid, walk, entry, query), 0;
#else
    return search_ahead(grid, walk, entry, query), 0;
#endif
  }

  // A ray that may pause is a long one, with runs of empty cells that need not each take a turn.
  constexpr uint32 kMostCellsATurn = kMostTurns == 0 ? 1 : 3;
  SPHERELAB_NO_UNROLL
  for (uint32 turn = 0; walk.has_more() && !query.is_answered(); ++turn) {
    if (kMostTurns != 0 && turn == kMostTurns) return walk.gone;
    CellList list{};
    uint32 cells = 0;
    SPHERELAB_NO_UNROLL
    do {
      list = walk.next_cell(grid, query.ray.direction);
    } while (++cells < kMostCellsATurn && list.first == list.end && walk.has_more());
    query.tests += cells;
    query.test_list(grid.entries, list.first, list.end);
    if (Query::kFindsNearest) walk.stop_at(fma(query.hit.distance, grid.scale, -entry));
  }
  return 0;
}

/// Whether the grid lists all that the ray can hit within `limit`.
SPHERELAB_FN bool stays_in_reach(const Grid& grid, const Ray& ray, float limit) {
  const auto [start, blur] = origin_from(grid.reference, ray);
  const Vec3 end = fma(ray.direction, limit, start);
  return contains(grid.reach,
                  {native_min(start, end) - splat(blur), native_max(start, end) + splat(blur)});
}

}  // namespace spherelab::kernel
