#include "scenes/builtins/builtins.h"

namespace spherelab {

Scene cornell_scene() {
  constexpr float kWall = 1e5f;
  constexpr Vec3 kGrey{0.75f, 0.75f, 0.75f};
  constexpr Vec3 kClear{0.999f, 0.999f, 0.999f};

  Scene scene;
  const auto matte = scene.add_material(diffuse());
  // The room lies inside all six walls.
  scene.add_sphere({{100001, 40.8f, 81.6f}, kWall}, {{0.75f, 0.25f, 0.25f}, matte});
  scene.add_sphere({{-99901, 40.8f, 81.6f}, kWall}, {{0.25f, 0.25f, 0.75f}, matte});
  scene.add_sphere({{50, 40.8f, 100000}, kWall}, {kGrey, matte});
  scene.add_sphere({{50, 40.8f, -99830}, kWall}, {{0, 0, 0}, matte});
  scene.add_sphere({{50, 100000, 81.6f}, kWall}, {kGrey, matte});
  scene.add_sphere({{50, -99918.4f, 81.6f}, kWall}, {kGrey, matte});
  scene.add_sphere({{27, 16.5f, 47}, 16.5f}, {kClear, scene.add_material(metal())});
  scene.add_sphere({{73, 16.5f, 78}, 16.5f}, {kClear, scene.add_material(glass())});
  scene.add_sphere({{50, 681.33f, 81.6f}, 600},
                   {{0, 0, 0}, scene.add_material(diffuse({12, 12, 12}))});

  Settings& settings = scene.settings;
  settings.camera.eye = {50, 52, 295.6};
  settings.camera.target = *settings.camera.eye + Vec3d{0, -0.042612, -1} * 214;
  settings.camera.fov = 28.8;
  settings.camera.near = 140;
  settings.render.width = 1024;
  settings.render.height = 768;
  settings.render.samples = 256;
  settings.render.ao_distance = 40;
  settings.render.background = {BackgroundKind::kColor, {0, 0, 0}};
  settings.display.gamma = 2.2;
  return scene;
}

}  // namespace spherelab
