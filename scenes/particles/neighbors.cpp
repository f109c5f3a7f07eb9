#include "scenes/particles/neighbors.h"

#include <numeric>

#include "support/limits.h"
#include "support/parallel.h"

namespace spherelab {
namespace {

/// Around all but the outermost hundredths of a sample.
Bounds bounds_of_bulk(std::span<const NeighborGrid::Point> points) {
  constexpr std::size_t kStep = 2'654'435'761;  // A prime cannot fall in with a lattice's period.
  std::vector<float> sample(std::min<std::size_t>(points.size(), 1024));
  const auto ends = [&](float kernel::Vec3::*axis) {
    for (std::size_t i = 0; i < sample.size(); ++i)
      sample[i] = points[i * kStep % points.size()].position.*axis;
    std::ranges::sort(sample);
    const std::size_t tail = sample.size() / 100;
    return std::array{sample[tail], sample[sample.size() - 1 - tail]};
  };
  const auto x = ends(&kernel::Vec3::x), y = ends(&kernel::Vec3::y), z = ends(&kernel::Vec3::z);
  return {{x[0], y[0], z[0]}, {x[1], y[1], z[1]}};
}

}  // namespace

NeighborGrid::NeighborGrid(std::span<const Point> points, double usual_reach)
    : points_(points.size()), nodes_(node_at(points.size()) + 1) {
  if (!points.empty()) lay_out_cells(points, usual_reach);
  std::vector<std::uint32_t> cells(points.size());
  parallel_for(points.size(), 1U << 14, [&](std::size_t begin, std::size_t end) {
    for (std::size_t i = begin; i < end; ++i)
      cells[i] = static_cast<std::uint32_t>(cell_at(coordinates_of(widen(points[i].position))));
  });

  // A counting sort, from the back so that each cell's end moves to its start.
  starts_.resize(size_[0] * size_[1] * size_[2] + 1);
  for (const std::uint32_t cell : cells) ++starts_[cell];
  std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
  for (std::size_t i = points.size(); i-- > 0;) {
    points_[--starts_[cells[i]]] = points[i];
    bounds_.add(widen(points[i].position));
  }

  const std::size_t count = starts_.size() - 1;
  parallel_for(count, count / 256 + 1, [&](std::size_t begin, std::size_t end) {
    for (std::size_t cell = begin; cell < end; ++cell) build_tree(starts_[cell], starts_[cell + 1]);
  });
}

void NeighborGrid::lay_out_cells(std::span<const Point> points, double usual_reach) {
  const Bounds bulk = bounds_of_bulk(points);
  const auto cells_for = [&](double side) {
    const Vec3d cells = (bulk.high - bulk.low) * (1 / side);
    return Vec3d{std::floor(cells.x) + 1, std::floor(cells.y) + 1, std::floor(cells.z) + 1};
  };
  const double most_cells = 2 * static_cast<double>(points.size());
  double side = std::max(usual_reach, limits::kSmallestRadius);
  Vec3d cells = cells_for(side);
  while (cells.x * cells.y * cells.z > most_cells) cells = cells_for(side *= 1.1);
  origin_ = bulk.low;
  cells_per_length_ = 1 / side;
  size_ = {static_cast<std::size_t>(cells.x), static_cast<std::size_t>(cells.y),
           static_cast<std::size_t>(cells.z)};
}

void NeighborGrid::build_tree(std::size_t begin, std::size_t end) {
  if (end - begin <= kLeaf) return;
  Bounds box;
  for (std::size_t i = begin; i < end; ++i) box.add(widen(points_[i].position));
  const std::size_t middle = (begin + end) / 2;
  nodes_[node_at(middle)] = box;
  const Vec3d extent = box.high - box.low;
  const auto axis = extent.x >= std::max(extent.y, extent.z) ? &kernel::Vec3::x
                    : extent.y >= extent.z                   ? &kernel::Vec3::y
                                                             : &kernel::Vec3::z;
  std::nth_element(
      points_.data() + begin, points_.data() + middle, points_.data() + end,
      [&](const Point& a, const Point& b) { return a.position.*axis < b.position.*axis; });
  build_tree(begin, middle);
  build_tree(middle, end);
}

}  // namespace spherelab
