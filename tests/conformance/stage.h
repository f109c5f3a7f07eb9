#pragma once

#include <algorithm>
#include <cmath>

#include "scenes/model/scene.h"
#include "support/image/image.h"

// Small scenes whose pictures are known.

namespace spherelab::test {

constexpr Vec3 kWhite{1, 1, 1};
constexpr Vec3 kGrey{0.5f, 0.5f, 0.5f};

inline Scene empty_stage(Integrator integrator, Vec3 background, std::uint32_t samples) {
  Scene scene;
  scene.settings.render.integrator = integrator;
  scene.settings.render.background = {BackgroundKind::kColor, background};
  scene.settings.render.width = scene.settings.render.height = 32;
  scene.settings.render.samples = samples;
  return scene;
}

inline void put(Scene& scene, Sphere sphere, Vec3 color, const Material& material = diffuse()) {
  scene.add_sphere(sphere, {color, scene.add_material(material)});
}

inline void look(Scene& scene, Vec3d eye, Vec3d target, double fov) {
  scene.settings.camera.eye = eye;
  scene.settings.camera.target = target;
  scene.settings.camera.fov = fov;
}

/// The least and the greatest red.
inline std::pair<float, float> range_of(const Image& image) {
  const auto [least, greatest] = std::minmax_element(image.pixels.begin(), image.pixels.end(),
                                                     [](Rgba a, Rgba b) { return a.red < b.red; });
  return {least->red, greatest->red};
}

/// Of the red.
inline double rms_difference(const Image& a, const Image& b) {
  double sum = 0;
  for (std::size_t i = 0; i < a.pixels.size(); ++i)
    sum += std::pow(a.pixels[i].red - b.pixels[i].red, 2);
  return std::sqrt(sum / static_cast<double>(a.pixels.size()));
}

inline Material roughened(Material material, float roughness) {
  material.roughness = roughness;
  return material;
}

/// A grey floor at y = 0, of which the camera sees only the origin.
inline Scene spot_of_floor(Integrator integrator, std::uint32_t samples) {
  Scene scene = empty_stage(integrator, {}, samples);
  put(scene, {{0, -1e6f, 0}, 1e6f}, kGrey);
  look(scene, {10, 1, 0}, {0, 0, 0}, 0.001);
  return scene;
}

}  // namespace spherelab::test
