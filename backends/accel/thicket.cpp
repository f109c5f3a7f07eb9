#include "backends/accel/thicket.h"

#include <algorithm>
#include <numbers>
#include <span>

#include "scenes/model/statistics.h"

namespace spherelab {
namespace {

constexpr std::size_t kFewestCapsules = 50'000;
constexpr double kMostVoxels = 1U << 21;

// In typical radii.
constexpr double kLeastVoxel = 8;
constexpr double kLeastTraced = 12;

/// Of a capsule's side, the share that is not within the balls at its ends or behind them.
constexpr double kExposed = 0.5;

/// As much as it hides from a ray of any direction, which is a quarter of its surface.
double cross_section(const Sphere& sphere) {
  return std::numbers::pi * sphere.radius * sphere.radius;
}
double cross_section(const Capsule& capsule) {
  return kExposed * std::numbers::pi / 2 * capsule.radius *
         length(widen(capsule.end) - widen(capsule.start));
}

/// A voxel holds few primitives, and a ray lets it stand for a long stretch.
void blur(std::vector<float>& voxels, Vec3d sides) {
  std::size_t stride = 1;
  for (const double side : {sides.x, sides.y, sides.z}) {
    const auto count = static_cast<std::size_t>(side);
    const std::vector<float> sharp = voxels;
    for (std::size_t i = 0; i < voxels.size(); ++i) {
      const std::size_t at = i / stride % count;
      voxels[i] =
          (sharp[at > 0 ? i - stride : i] + sharp[i] + sharp[at + 1 < count ? i + stride : i]) / 3;
    }
    stride *= count;
  }
}

}  // namespace

std::optional<Thicket> thicket_of(const Scene& scene) {
  if (scene.capsules.size() < std::max(kFewestCapsules, scene.spheres.size() / 2))
    return std::nullopt;
  const auto rods = std::span(scene.capsules).first(scene.capsules.size() - scene.outline_capsules);
  std::vector<Sphere> ends;
  for (std::size_t i = 0; i < rods.size(); i += rods.size() / 4096)
    ends.push_back({rods[i].start, rods[i].radius});
  const Bulk bulk = bulk_of(ends);
  const double radius =
      std::max(typical_radius(ends), scene.spheres.empty() ? 0 : typical_radius(scene.spheres));

  Bounds box;
  double largest = 0;
  const auto for_each = [&](const auto& visit) {
    for (const Sphere& sphere : scene.spheres) visit(sphere, cross_section(sphere));
    for (const Capsule& rod : rods)
      visit(
          Sphere{(rod.start + rod.end) * 0.5f, std::sqrt(length_squared(rod.end - rod.start)) / 2},
          cross_section(rod));
  };
  for_each([&](const Sphere& ball, double /*area*/) {
    largest = std::max<double>(largest, std::abs(ball.radius));
    if (!bulk.is_stray(ball)) box.add(widen(ball.center), radius);
  });
  const Vec3 corner = narrow(box.low);
  const auto sides_for = [&](double voxel) {
    const Vec3d sides = (box.high - widen(corner)) * (1 / voxel);
    return Vec3d{std::floor(sides.x) + 1, std::floor(sides.y) + 1, std::floor(sides.z) + 1};
  };
  double voxel = kLeastVoxel * radius;
  Vec3d sides = sides_for(voxel);
  while (sides.x * sides.y * sides.z > kMostVoxels) sides = sides_for(voxel *= 1.1);
  if (largest > 2 * voxel) return std::nullopt;

  Thicket thicket{std::vector<float>(static_cast<std::size_t>(sides.x * sides.y * sides.z)),
                  {nullptr, corner, static_cast<float>(1 / voxel), narrow(sides),
                   static_cast<float>(std::max(kLeastTraced * radius, 1.5 * voxel))}};
  for_each([&](const Sphere& ball, double area) {
    if (bulk.is_stray(ball)) return;
    const Vec3d at = (widen(ball.center) - widen(corner)) * (1 / voxel);
    const auto whole = [](double x) { return std::floor(std::max(x, 0.0)); };
    const double number = (whole(at.z) * sides.y + whole(at.y)) * sides.x + whole(at.x);
    thicket.voxels[static_cast<std::size_t>(number)] += static_cast<float>(area / (voxel * voxel));
  });
  blur(thicket.voxels, sides);
  return thicket;
}

}  // namespace spherelab
