#include "scenes/particles/cell.h"

#include <cmath>
#include <numbers>

#include "scenes/model/checked.h"
#include "support/limits.h"

namespace spherelab {
namespace {

/// For 0 to 180. A series gives the same bits with every C library, and exactly 0 for 90.
double cos_of_degrees(double degrees) {
  const double x = (90 - degrees) * (std::numbers::pi / 180);
  double sum = 1;
  for (int n = 23; n > 1; n -= 2) sum = 1 - sum * x * x / (n * (n - 1));
  return x * sum;
}

bool all_between(Vec3d v, double low, double high) {
  return v.x > low && v.x < high && v.y > low && v.y < high && v.z > low && v.z < high;
}

}  // namespace

std::optional<Cell> checked_cell(Vec3d origin, const std::array<Vec3d, 3>& edges) {
  for (const Vec3d& v : {origin, edges[0], edges[1], edges[2]}) checked_position("the box", v);
  if (edges == std::array<Vec3d, 3>{}) return std::nullopt;
  return Cell{origin, edges};
}

std::optional<Cell> crystal_cell(Vec3d lengths, Vec3d degrees) {
  if (lengths == Vec3d{1, 1, 1}) return std::nullopt;
  if (!all_between(lengths, 0, limits::kLargestLength) || !all_between(degrees, 0, 180)) {
    return std::nullopt;
  }
  const double cos_alpha = cos_of_degrees(degrees.x);
  const double cos_beta = cos_of_degrees(degrees.y);
  const double cos_gamma = cos_of_degrees(degrees.z);
  const Vec3d b{cos_gamma, std::sqrt(1 - cos_gamma * cos_gamma), 0};
  Vec3d c{cos_beta, (cos_alpha - cos_beta * cos_gamma) / b.y, 0};
  c.z = std::sqrt(1 - dot(c, c));
  if (!(c.z > 0)) return std::nullopt;
  return Cell{{}, {Vec3d{lengths.x, 0, 0}, b * lengths.y, c * lengths.z}};
}

std::optional<Cell> placed_cell(const std::optional<Cell>& cell, const Transform& to_fractions) {
  if (!cell) return cell;
  const auto& [a, b, c] = to_fractions.rows;
  const double volume = 1 / dot(a, cross(b, c));
  Cell placed{{}, {cross(b, c) * volume, cross(c, a) * volume, cross(a, b) * volume}};
  const Vec3d shift = to_fractions.shift * -1;
  placed.origin = placed.edges[0] * shift.x + placed.edges[1] * shift.y + placed.edges[2] * shift.z;

  // Files give the transform to as few as four digits.
  constexpr double kRounding = 2e-3;
  bool is_usual = shift == Vec3d{};
  for (std::size_t i = 0; i < 3; ++i) {
    const double size = length(cell->edges[i]);
    if (!(std::abs(length(placed.edges[i]) - size) < kRounding * size)) return cell;
    is_usual = is_usual && length(placed.edges[i] - cell->edges[i]) < kRounding * size;
  }
  return is_usual || !(length(placed.origin) < limits::kLargestLength) ? cell : placed;
}

}  // namespace spherelab
