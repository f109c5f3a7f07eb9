#include "scenes/builtins/builtins.h"
#include "scenes/builtins/dice.h"
#include "scenes/model/projection.h"

namespace spherelab {

Scene weekend_scene() {
  Scene scene;
  const auto matte = scene.add_material(diffuse());
  const auto clear = scene.add_material(glass());
  scene.add_sphere({{0, -1000, 0}, 1000}, {{0.5f, 0.5f, 0.5f}, matte});

  Dice dice;
  const auto dark = [&] { return dice.roll() * dice.roll(); };
  const auto pale = [&] { return dice.roll(0.5f, 0.5f); };
  for (int column = -11; column < 11; ++column) {
    for (int row = -11; row < 11; ++row) {
      const double kind = dice.roll();
      // Braces evaluate left to right, so every compiler rolls in the same order.
      const Sphere ball{{dice.roll(static_cast<float>(column), 0.9f), 0.2f,
                         dice.roll(static_cast<float>(row), 0.9f)},
                        0.2f};
      if (length(widen(ball.center) - widen({4, 0.2f, 0})) <= 0.9) continue;
      if (kind < 0.8) {
        scene.add_sphere(ball, {{dark(), dark(), dark()}, matte});
      } else if (kind < 0.95) {
        scene.add_sphere(ball,
                         {{pale(), pale(), pale()}, scene.add_material(metal(dice.roll(0, 0.5f)))});
      } else {
        scene.add_sphere(ball, {{1, 1, 1}, clear});
      }
    }
  }
  scene.add_sphere({{0, 1, 0}, 1}, {{1, 1, 1}, clear});
  scene.add_sphere({{-4, 1, 0}, 1}, {{0.4f, 0.2f, 0.1f}, matte});
  scene.add_sphere({{4, 1, 0}, 1}, {{0.7f, 0.6f, 0.5f}, scene.add_material(metal())});

  Camera& camera = scene.settings.camera;
  camera.eye = {13, 2, 3};
  camera.target = {0, 0, 0};
  camera.fov = 20;
  camera.focus_distance = 10;
  camera.lens_radius = 10 * tangent_of_degrees(0.3);
  return scene;
}

}  // namespace spherelab
