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
    cell_ = 0;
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
  Vec3 walls_left_;
  float entry_, exit_;
  uint32 cell_, step_x_, step_y_, step_z_;
};

template <Search kSearch>
SPHERELAB_FN void search_cells(const Grid& grid, Vec3 origin, const Query<kSearch>& query) {
  CellWalk walk(grid, origin, query.ray.direction);
  if (!walk.enter(grid, query.hit.distance)) return;
  do {
    ++query.tests;
    const uint32* list = grid.starts + walk.cell();
    const uint32 end = load(list + 1);
    SPHERELAB_NO_UNROLL
    for (uint32 entry = load(list); entry < end; ++entry) query.test(load(grid.entries + entry));
  } while (!query.is_answered() && walk.advance(query.hit.distance));
}

template <Search kSearch>
SPHERELAB_FN void search_grid(const Grid& grid, const Query<kSearch>& query) {
  const BlurredOrigin origin = origin_from(grid.reference, query.ray);
  const Vec3 position = origin.position + splat(grid.padding);
  const bool is_beam = 4 * origin.blur > grid.margin;
  // A second copy of the walk is faster by 3%, which is not worth every build's compile time.
  if (kIsSpecialized && !is_beam) return search_cells(grid, position, query);

  // From thousands of cells away a ray is blurred by more than the margin. Every cell that such a
  // beam touches is on one of its eight edges, so long as it is thinner than a cell.
  SPHERELAB_NO_UNROLL
  for (uint32 edge = is_beam ? 0 : 7; edge < 8; ++edge) {
    const Vec3 side{(edge & 1) != 0 ? 1.0f : -1.0f, (edge & 2) != 0 ? 1.0f : -1.0f,
                    (edge & 4) != 0 ? 1.0f : -1.0f};
    search_cells(grid, fma(side, origin.blur, position), query);
  }
}

}  // namespace spherelab::kernel
