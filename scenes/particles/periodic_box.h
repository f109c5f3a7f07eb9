#pragma once

#include <cmath>

#include "scenes/particles/particles.h"

namespace spherelab {

/// A Cell as the lattice of its copies. A flat cell repeats only along the edges that it has.
class PeriodicBox {
 public:
  explicit PeriodicBox(const Cell& cell) : cell_(cell) {
    for (std::size_t axis = 0; axis < 3; ++axis) {
      Vec3d second = cell.edges[(axis + 1) % 3];
      Vec3d third = cell.edges[(axis + 2) % 3];
      if (second == Vec3d{}) second = cross(third, cell.edges[axis]);
      if (third == Vec3d{}) third = cross(cell.edges[axis], second);
      const Vec3d normal = cross(second, third);
      const double volume = dot(normal, cell.edges[axis]);
      if (std::isfinite(1 / volume)) reciprocal_[axis] = normal * (1 / volume);
    }
  }

  /// An offset in edges; 0 along those that do not repeat.
  Vec3d fractional(Vec3d offset) const {
    return {dot(reciprocal_[0], offset), dot(reciprocal_[1], offset), dot(reciprocal_[2], offset)};
  }
  Vec3d cartesian(Vec3d edges) const {
    return cell_.edges[0] * edges.x + cell_.edges[1] * edges.y + cell_.edges[2] * edges.z;
  }

  /// How many edges a unit of length can span at most, along each.
  Vec3d edges_per_length() const {
    return {length(reciprocal_[0]), length(reciprocal_[1]), length(reciprocal_[2])};
  }

  /// The copy of a point that is in the cell, as an offset from the cell's origin.
  Vec3d offset_inside(Vec3d point) const {
    const Vec3d at = fractional(point - cell_.origin);
    return point - cell_.origin - cartesian({std::floor(at.x), std::floor(at.y), std::floor(at.z)});
  }

  /// The whole edges by which `to` is farther from `from` than its nearest image is.
  Vec3d walls_between(Vec3 from, Vec3 to) const {
    const Vec3d at = fractional(widen(to) - widen(from));
    return {std::round(at.x), std::round(at.y), std::round(at.z)};
  }

  /// The minimum image, for an offset whose image is shorter than half the cell's least width.
  Vec3d shortest(Vec3d offset) const {
    const Vec3d at = fractional(offset);
    return offset - cartesian({std::round(at.x), std::round(at.y), std::round(at.z)});
  }

 private:
  Cell cell_;
  std::array<Vec3d, 3> reciprocal_{};
};

}  // namespace spherelab
