#include "scenes/builtins/builtins.h"
#include "scenes/builtins/dice.h"

namespace spherelab {

Scene cloud_scene(std::uint32_t side) {
  Scene scene;
  scene.reserve(std::size_t{side} * side * side);
  const auto matte = scene.add_material(diffuse());
  const auto extent = static_cast<float>(side);

  Dice dice;
  const auto in_cell = [&](std::uint32_t cell) {
    return dice.roll(static_cast<float>(cell)) - extent / 2;
  };
  const auto channel = [&] { return dice.roll(0.3f, 0.7f); };
  for (std::uint32_t z = 0; z < side; ++z) {
    for (std::uint32_t y = 0; y < side; ++y) {
      for (std::uint32_t x = 0; x < side; ++x) {
        // Braces evaluate left to right; a function's arguments need not.
        const Sphere sphere{{in_cell(x), in_cell(y), in_cell(z)}, dice.roll(0.2f, 0.2f)};
        scene.add_sphere(sphere, {{channel(), channel(), channel()}, matte});
      }
    }
  }

  Shot& shot = scene.shot;
  shot.camera.eye = Vec3d{1.2, 0.9, 1.5} * side;
  shot.camera.target = {0, 0, 0};
  shot.camera.fov = 35;
  shot.integrator = Integrator::kAmbientOcclusion;
  shot.samples = 16;
  shot.ao_distance = 8;
  return scene;
}

}  // namespace spherelab
