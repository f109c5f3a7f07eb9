#include <numbers>

#include "scenes/builtins/builtins.h"
#include "scenes/builtins/dice.h"

// Scenes of side^3 spheres: `cloud`, and others that are each unlike it in one way, so that a gain
// which holds only there shows in the benchmark.

namespace spherelab {
namespace {

/// Takes each sphere from `make(dice, index)`, and looks at the cube from -side/2 to side/2.
template <class Make>
Scene crowd(std::uint32_t side, const Make& make) {
  const std::uint32_t count = side * side * side;
  Scene scene;
  scene.reserve(count);
  const auto matte = scene.add_material(diffuse());
  Dice dice;
  const auto channel = [&] { return dice.roll(0.3f, 0.7f); };
  for (std::uint32_t i = 0; i < count; ++i) {
    const Sphere sphere = make(dice, i);
    scene.add_sphere(sphere, {{channel(), channel(), channel()}, matte});
  }
  scene.settings = crowd_settings(Vec3d{1.2, 0.9, 1.5} * side);
  return scene;
}

Vec3 anywhere_in_cube(Dice& dice, std::uint32_t side) {
  const auto extent = static_cast<float>(side);
  const auto coordinate = [&] { return dice.roll(-extent / 2, extent); };
  return {coordinate(), coordinate(), coordinate()};
}

}  // namespace

Settings crowd_settings(Vec3d eye) {
  Settings settings;
  settings.camera.eye = eye;
  settings.camera.target = {0, 0, 0};
  settings.camera.fov = 35;
  settings.render.integrator = Integrator::kAmbientOcclusion;
  settings.render.samples = 16;
  settings.render.ao_distance = 8;
  return settings;
}

Scene cloud_scene(std::uint32_t side) {
  return crowd(side, [side](Dice& dice, std::uint32_t i) {
    const auto in_cell = [&](std::uint32_t cell) {
      return dice.roll(static_cast<float>(cell)) - static_cast<float>(side) / 2;
    };
    // Braces evaluate left to right; a function's arguments need not.
    return Sphere{{in_cell(i % side), in_cell(i / side % side), in_cell(i / side / side)},
                  dice.roll(0.2f, 0.2f)};
  });
}

Scene packing_scene(std::uint32_t side) {
  return crowd(side, [side](Dice& /*dice*/, std::uint32_t i) {
    const std::uint32_t column = i % side;
    const std::uint32_t row = i / side % side;
    const std::uint32_t layer = i / side / side;
    // Square layers, each lying in the hollows of the one below: face-centred cubic.
    const double shift = 0.5 * (layer % 2) - 0.5 * side;
    const double height = (layer - 0.5 * side) / std::numbers::sqrt2;
    return Sphere{narrow({column + shift, height, row + shift}), 0.5f};
  });
}

Scene overlap_scene(std::uint32_t side) {
  return crowd(side, [side](Dice& dice, std::uint32_t /*index*/) {
    return Sphere{anywhere_in_cube(dice, side), dice.roll(2, 1)};
  });
}

Scene radii_scene(std::uint32_t side) {
  Scene scene = crowd(side, [side](Dice& dice, std::uint32_t i) {
    // Each halving of the radius has eight times the spheres, and so the same volume.
    float radius = static_cast<float>(side) / 10;
    for (std::uint32_t rank = i + 1; rank >= 8; rank /= 8) radius /= 2;
    return Sphere{anywhere_in_cube(dice, side), radius * dice.roll(0.5f, 0.5f)};
  });
  scene.settings.render.integrator = Integrator::kPath;
  return scene;
}

Scene outlier_scene(std::uint32_t side) {
  return crowd(side, [side](Dice& dice, std::uint32_t i) {
    if (i == 1) return Sphere{{-3e8f, 2e8f, 1e8f}, 0.3f};
    const float radius = static_cast<float>(side) * 0.6f;
    while (true) {
      const Vec3 center = anywhere_in_cube(dice, side) * 1.2f;
      if (length_squared(center) < radius * radius) return Sphere{center, dice.roll(0.2f, 0.2f)};
    }
  });
}

}  // namespace spherelab
