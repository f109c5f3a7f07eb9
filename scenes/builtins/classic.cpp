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

  Shot& shot = scene.shot;
  shot.camera.eye = {0, 0, 0};
  shot.camera.target = {0, 0, -20};
  shot.integrator = Integrator::kWhitted;
  shot.width = 640;
  shot.height = 480;
  shot.samples = 1;
  shot.depth = 5;
  shot.background = {BackgroundKind::kColor, {2, 2, 2}};
  shot.gamma = 1;
  return scene;
}

}  // namespace spherelab
