#include <array>
#include <numbers>

#include "scenes/builtins/builtins.h"
#include "scenes/model/projection.h"

namespace spherelab {
namespace {

/// Directions of the children, with z along the parent's axis: six on the equator, three above.
constexpr auto kChildDirections = [] {
  constexpr double kSin60 = std::numbers::sqrt3 / 2;
  constexpr double kOut = std::numbers::inv_sqrt3;
  constexpr double kUp = std::numbers::sqrt2 * std::numbers::inv_sqrt3;
  return std::array<Vec3d, 9>{{{1, 0, 0},
                               {0.5, kSin60, 0},
                               {-0.5, kSin60, 0},
                               {-1, 0, 0},
                               {-0.5, -kSin60, 0},
                               {0.5, -kSin60, 0},
                               {kSin60 * kOut, 0.5 * kOut, kUp},
                               {-kSin60 * kOut, 0.5 * kOut, kUp},
                               {0, -kOut, kUp}}};
}();

/// From the largest sphere down; further generations start over.
constexpr std::array<Vec3, 4> kGenerationColors{
    {{0.85f, 0.85f, 0.88f}, {0.9f, 0.62f, 0.28f}, {0.3f, 0.52f, 0.8f}, {0.85f, 0.3f, 0.25f}}};

struct Bud {
  Vec3d center;
  Vec3d axis;  ///< Away from its parent.
  double radius;
  std::uint32_t generation;
};

void grow(Scene& scene, const Bud& bud, std::uint32_t level, std::uint32_t material) {
  scene.add_sphere({narrow(bud.center), static_cast<float>(bud.radius)},
                   {kGenerationColors[bud.generation % kGenerationColors.size()], material});
  if (bud.generation == level) return;
  const ViewAxes axes = view_axes(bud.axis, {0, 1, 0});
  for (const Vec3d& local : kChildDirections) {
    const Vec3d axis = axes.right * local.x + axes.up * local.y + axes.forward * local.z;
    grow(scene,
         {bud.center + axis * (bud.radius * 4 / 3), axis, bud.radius / 3, bud.generation + 1},
         level, material);
  }
}

}  // namespace

Scene flake_scene(std::uint32_t level) {
  std::size_t count = 1;
  for (std::uint32_t i = 0; i < level; ++i) count = 9 * count + 1;

  Scene scene;
  scene.reserve(count);
  grow(scene, {{0, 0, 0}, {0, 1, 0}, 1, 0}, level, scene.add_material(metal(0.05f)));
  scene.settings.camera.eye = {3.6, 3.0, 5.2};
  scene.settings.camera.target = {0, 0.2, 0};
  scene.settings.render.ao_distance = 1;
  return scene;
}

}  // namespace spherelab
