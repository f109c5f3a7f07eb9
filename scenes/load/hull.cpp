#include "scenes/load/hull.h"

#include <array>

namespace spherelab {

Balls balls_in(const std::vector<Ball>& list) {
  return [&list](const auto& visit) {
    for (const Ball& ball : list) visit(ball.center, ball.radius);
  };
}

std::vector<Ball> hull_of(const Balls& balls) {
  // Each side of the bounds is cut into columns, and each column keeps its outermost ball.
  constexpr std::size_t kSide = 64, kColumns = 6 * kSide * kSide;
  Bounds bounds;
  std::vector<Ball> hull;
  balls([&](Vec3d center, double radius) {
    bounds.add(center, radius);
    if (hull.size() < kColumns) hull.push_back({center, radius});
  });
  if (hull.size() < kColumns) return hull;

  const Vec3d size = bounds.high - bounds.low;
  const auto per = [](double side) { return side > 0 ? (kSide - 0.5) / side : 0; };
  const Vec3d scale{per(size.x), per(size.y), per(size.z)};
  const double large = bounds.diagonal() / 20;  // It may stand out between the columns.
  std::vector<double> heights(kColumns, -HUGE_VAL);
  balls([&](Vec3d center, double radius) {
    if (radius > large) return hull.push_back({center, radius});
    const Vec3d offset = center - bounds.low;
    const std::array place{offset.x, offset.y, offset.z};
    const std::array cell{static_cast<std::size_t>(offset.x * scale.x),
                          static_cast<std::size_t>(offset.y * scale.y),
                          static_cast<std::size_t>(offset.z * scale.z)};
    for (std::size_t side = 0; side < 6; ++side) {
      const std::size_t axis = side / 2;
      const std::size_t column =
          (side * kSide + cell[(axis + 1) % 3]) * kSide + cell[(axis + 2) % 3];
      const double height = radius + (side % 2 == 0 ? place[axis] : -place[axis]);
      if (height <= heights[column]) continue;
      heights[column] = height;
      hull[column] = {center, radius};
    }
  });
  std::size_t kept = 0;
  for (std::size_t i = 0; i < hull.size(); ++i) {
    if (i >= kColumns || heights[i] > -HUGE_VAL) hull[kept++] = hull[i];
  }
  hull.resize(kept);
  return hull;
}

}  // namespace spherelab
