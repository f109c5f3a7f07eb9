#include "scenes/builtins/builtins.h"

namespace spherelab {

Scene classic_scene() {
  Scene scene;
  const auto matte = scene.add_material(diffuse());
  const auto mirror = scene.add_material(metal());
  const auto tinted = scene.add_material(glass(1.1f, 0.5f));
  const auto lamp = scene.add_material(diffuse({3, 3, 3}));
  scene.add_sphere({{0, -10004, -20}, 10000}, {{0.2f, 0.2f, 0.2f}, matte});
  scene.add_sphere({{0, 0, -20}, 4}, {{1, 0.32f, 0.36f}, tinted});
  scene.add_sphere({{5, -1, -15}, 2}, {{0.9f, 0.76f, 0.46f}, mirror});
  scene.add_sphere({{5, 0, -25}, 3}, {{0.65f, 0.77f, 0.97f}, mirror});
  scene.add_sphere({{-5.5f, 0, -15}, 3}, {{0.9f, 0.9f, 0.9f}, mirror});
  scene.add_sphere({{0, 20, -30}, 3}, {{0, 0, 0}, lamp});

  Settings& settings = scene.settings;
  settings.camera.eye = {0, 0, 0};
  settings.camera.target = {0, 0, -20};
  settings.render.integrator = Integrator::kWhitted;
  settings.render.width = 640;
  settings.render.height = 480;
  settings.render.samples = 1;
  settings.render.depth = 5;
  settings.render.background = {BackgroundKind::kColor, {2, 2, 2}};
  settings.display.gamma = 1;
  return scene;
}

}  // namespace spherelab
