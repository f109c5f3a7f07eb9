#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "scenes/model/vec3d.h"

namespace spherelab {

/// Finds the points near a place. It is a cell list over the bulk of the points, whose outer cells
/// also take the outliers. A crowded cell is a k-d tree, so that a clump is not searched one by
/// one. The order of the points does not depend on the number of threads.
class NeighborGrid {
 public:
  struct Point {
    kernel::Vec3 position;
    std::uint32_t index;  ///< The caller's own.
  };

  /// Searches may reach any distance, and are quickest for about `usual_reach`.
  NeighborGrid(std::span<const Point> points, double usual_reach);

  /// Cell by cell, which is the quickest order in which to search around them all.
  std::span<const Point> points() const { return points_; }

  /// Calls `visit(point, squared_distance)` for each point within `reach`, until it returns true.
  /// Returns whether it did.
  template <class Visit>
  bool any_near(Vec3d place, double reach, const Visit& visit) const {
    const Ball ball{place, reach * reach};
    if (ball.misses(bounds_)) return false;
    const Coordinates low = coordinates_of(place - Vec3d{reach, reach, reach});
    const Coordinates high = coordinates_of(place + Vec3d{reach, reach, reach});
    for (std::size_t z = low[2]; z <= high[2]; ++z) {
      for (std::size_t y = low[1]; y <= high[1]; ++y) {
        if (search_row(cell_at({low[0], y, z}), cell_at({high[0], y, z}), ball, visit)) return true;
      }
    }
    return false;
  }

 private:
  using Coordinates = std::array<std::size_t, 3>;

  /// More points than this are split in halves.
  static constexpr std::size_t kLeaf = 32;

  struct Ball {
    Vec3d center;
    double squared_radius;

    bool misses(const Bounds& box) const {
      const auto gap = [](double at, double low, double high) {
        return std::max(std::max(low - at, at - high), 0.0);
      };
      const Vec3d gaps{gap(center.x, box.low.x, box.high.x), gap(center.y, box.low.y, box.high.y),
                       gap(center.z, box.low.z, box.high.z)};
      return dot(gaps, gaps) > squared_radius;
    }
  };

  Coordinates coordinates_of(Vec3d place) const {
    const Vec3d at = (place - origin_) * cells_per_length_;
    const auto clamped = [](double value, std::size_t size) {
      const auto last = static_cast<double>(static_cast<std::int64_t>(size) - 1);
      return static_cast<std::size_t>(static_cast<std::int64_t>(std::clamp(value, 0.0, last)));
    };
    return {clamped(at.x, size_[0]), clamped(at.y, size_[1]), clamped(at.z, size_[2])};
  }
  std::size_t cell_at(const Coordinates& at) const {
    return (at[2] * size_[1] + at[1]) * size_[0] + at[0];
  }

  /// A node has at least half a leaf on each side of its middle, so no two share a slot.
  static std::size_t node_at(std::size_t middle) { return middle / (kLeaf / 2); }

  template <class Visit>
  bool search_row(std::size_t first, std::size_t last, const Ball& ball, const Visit& visit) const {
    if (starts_[last + 1] - starts_[first] <= kLeaf)
      return scan(starts_[first], starts_[last + 1], ball, visit);
    for (std::size_t cell = first; cell <= last; ++cell) {
      if (search_tree(starts_[cell], starts_[cell + 1], ball, visit)) return true;
    }
    return false;
  }

  template <class Visit>
  bool search_tree(std::size_t begin, std::size_t end, const Ball& ball, const Visit& visit) const {
    if (end - begin <= kLeaf) return scan(begin, end, ball, visit);
    const std::size_t middle = (begin + end) / 2;
    return !ball.misses(nodes_[node_at(middle)]) &&
           (search_tree(begin, middle, ball, visit) || search_tree(middle, end, ball, visit));
  }

  template <class Visit>
  bool scan(std::size_t begin, std::size_t end, const Ball& ball, const Visit& visit) const {
    for (std::size_t i = begin; i < end; ++i) {
      const Vec3d offset = widen(points_[i].position) - ball.center;
      const double squared = dot(offset, offset);
      if (squared <= ball.squared_radius && visit(points_[i], squared)) return true;
    }
    return false;
  }

  void lay_out_cells(std::span<const Point> points, double usual_reach);
  void build_tree(std::size_t begin, std::size_t end);

  Bounds bounds_;
  Vec3d origin_;
  double cells_per_length_ = 1;
  Coordinates size_{1, 1, 1};
  std::vector<Point> points_;
  std::vector<std::uint32_t> starts_;  ///< Of each cell's points, and last their count.
  std::vector<Bounds> nodes_;
};

}  // namespace spherelab
