#pragma once

#include "kernels/trace/grid.h"

namespace spherelab::kernel {

/// The cells along a line: Amanatides and Woo, "A Fast Voxel Traversal Algorithm for Ray Tracing",
/// 1987. Here walls are counted down to the grid's far sides and not added up from the start, so
/// that rounding neither builds up nor can step outside.
class CellWalk {
 public:
  /// `origin` is relative to the grid's low corner.
  SPHERELAB_FN CellWalk(const Grid& grid, Vec3 origin, Vec3 direction)
      : direction_(off_axis(direction)) {
    const Vec3 inverse = reciprocal(direction_);
    const Vec3 low = -origin * inverse;
    const Vec3 high = fma(grid.extent, inverse, low);
    far_sides_ = native_max(low, high);
    between_walls_ = grid.cell_size * abs(inverse);
    entry_ = native_max(native_max(native_min(low, high)), 0.0f);
    exit_ = native_min(far_sides_);
  }

  /// Goes to the first cell, if there is one within `limit`.
  SPHERELAB_FN bool enter(const Grid& grid, float limit) {
    if (!(entry_ <= native_min(exit_, limit))) return false;
    const Vec3 ahead = (far_sides_ - splat(entry_)) * abs(direction_) * grid.cells_per_unit;
    walls_left_ = native_min(floor(ahead), grid.last_cell);
    step_x_ = start_along(direction_.x, walls_left_.x, grid.last_cell.x, 1);
    step_y_ = start_along(direction_.y, walls_left_.y, grid.last_cell.y, grid.row_stride);
    step_z_ = start_along(direction_.z, walls_left_.z, grid.last_cell.z, grid.layer_stride);
    keep_in_register(between_walls_);
    return true;
  }

  SPHERELAB_FN uint32 cell() const { return cell_; }

  /// Goes to the next cell, if there is one within `limit`.
  SPHERELAB_FN bool advance(float limit) {
    const Vec3 walls = fma(-walls_left_, between_walls_, far_sides_);
    const float nearest = native_min(walls);
    if (!both(nearest < exit_, nearest <= limit)) return false;
    const bool along_x = walls.x == nearest;
    const bool along_y = !along_x && walls.y == nearest;
    if (along_x) walls_left_.x -= 1;
    if (along_y) walls_left_.y -= 1;
    if (!along_x && !along_y) walls_left_.z -= 1;
    cell_ += along_x ? step_x_ : along_y ? step_y_ : step_z_;
    return true;
  }

 private:
  /// Adds one axis's part to the first cell's number, and returns what a step along it adds.
  SPHERELAB_FN uint32 start_along(float direction, float walls_left, float last, uint32 stride) {
    cell_ += stride * static_cast<uint32>(direction > 0 ? last - walls_left : walls_left);
    uint32 step = direction > 0 ? stride : 0 - stride;
    keep_in_register(step);
    return step;
  }

  Vec3 direction_;
  Vec3 far_sides_, between_walls_;  ///< Distances along the line.
  Vec3 walls_left_{};
  float entry_, exit_;
  uint32 cell_ = 0, step_x_ = 0, step_y_ = 0, step_z_ = 0;
};

/// Tests the spheres that `count` cells of a row list.
template <Search kSearch>
SPHERELAB_FN void search_cells(const Grid& grid, uint32 first, uint32 count,
                               const Query<kSearch>& query) {
  ++query.tests;
  const uint32* const list = grid.starts + first;
  const uint32 end = load(list + count);
  SPHERELAB_NO_UNROLL
  for (uint32 entry = load(list); entry < end; ++entry) query.test(load(grid.entries + entry));
}

/// From thousands of cells away, rounding blurs a ray by more than the grid's margin. This covers
/// such a beam with a chain of boxes, however wide it is.
template <Search kSearch>
SPHERELAB_FN void search_beam(const Grid& grid, Vec3 origin, float blur,
                              const Query<kSearch>& query) {
  const Vec3 direction = query.ray.direction;
  const Vec3 inverse = reciprocal(off_axis(direction));
  const Vec3 low = -(origin + splat(blur)) * inverse;
  const Vec3 high = (grid.extent - origin + splat(blur)) * inverse;
  const float entry = native_max(native_max(native_min(low, high)), 0.0f);
  const float longest = sum_of_magnitudes(grid.extent) + 6 * blur;  // Even for a NaN.
  const float length = native_min(native_min(native_max(low, high)) - entry, longest);
  const float step = native_max(native_max(grid.cell_size), blur);
  SPHERELAB_NO_UNROLL
  for (float along = 0; along <= length && entry + along <= query.hit.distance;) {
    const Vec3 middle = fma(direction, along + 0.5f * step, fma(direction, entry, origin));
    const Vec3 reach = fma(abs(direction), 0.5f * step, splat(blur));
    const CellPlace first = grid.place_of(middle - reach);
    const CellPlace last = grid.place_of(middle + reach);
    SPHERELAB_NO_UNROLL
    for (uint32 z = first.z; z <= last.z; ++z) {
      SPHERELAB_NO_UNROLL
      for (uint32 y = first.y; y <= last.y; ++y) {
        search_cells(grid, grid.number_of({first.x, y, z}), last.x - first.x + 1, query);
      }
    }
    if (query.is_answered()) return;
    along += step;
  }
}

template <Search kSearch>
SPHERELAB_FN void search_grid(const Grid& grid, const Query<kSearch>& query) {
  const BlurredOrigin origin = origin_from(grid.reference, query.ray);
  const Vec3 position = origin.position + splat(grid.padding);
  if (2 * origin.blur > grid.margin) return search_beam(grid, position, origin.blur, query);

  CellWalk walk(grid, position, query.ray.direction);
  if (!walk.enter(grid, query.hit.distance)) return;
  do {
    search_cells(grid, walk.cell(), 1, query);
  } while (!query.is_answered() && walk.advance(query.hit.distance));
}

}  // namespace spherelab::kernel
