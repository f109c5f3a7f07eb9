#include "backends/launch/variables.h"

#include "scenes/model/projection.h"

namespace spherelab {
namespace {

Triple triple(double number) { return {number, number, number}; }
Triple triple(Vec3d vector) { return {vector.x, vector.y, vector.z}; }
Triple triple(Vec3 vector) { return triple(widen(vector)); }

Vec3d line_of_sight(const Camera& camera) { return camera.target.value() - camera.eye.value(); }
ViewAxes axes_of(const Camera& camera) { return view_axes(line_of_sight(camera), camera.upward()); }

double one_if_made_of(const FormulaScope& s, MaterialKind kind) {
  return s.material.kind == kind ? 1 : 0;
}

}  // namespace

std::span<const Variable> all_variables() {
#define SPHERELAB_VARIABLE(name, of, is_vector, expression)                                     \
  Variable {                                                                                    \
    name, Variable::Of::of, is_vector, [](const FormulaScope& s) { return triple(expression); } \
  }
  // clang-format off
  static constexpr std::array kAll{
      SPHERELAB_VARIABLE("width", kPicture, false, s.settings.render.width),
      SPHERELAB_VARIABLE("height", kPicture, false, s.settings.render.height),
      SPHERELAB_VARIABLE("samples", kPicture, false, s.settings.render.samples),
      SPHERELAB_VARIABLE("depth", kPicture, false, s.settings.render.depth),
      SPHERELAB_VARIABLE("seed", kPicture, false, s.settings.render.seed),
      SPHERELAB_VARIABLE("time", kPicture, false, s.settings.render.time),
      SPHERELAB_VARIABLE("eye", kCamera, true, plain_camera(s.settings).eye.value()),
      SPHERELAB_VARIABLE("target", kCamera, true, plain_camera(s.settings).target.value()),
      SPHERELAB_VARIABLE("forward", kCamera, true, axes_of(s.settings.camera).forward),
      SPHERELAB_VARIABLE("right", kCamera, true, axes_of(s.settings.camera).right),
      SPHERELAB_VARIABLE("up", kCamera, true, axes_of(s.settings.camera).up),
      SPHERELAB_VARIABLE("fov", kCamera, false, plain_camera(s.settings).fov),
      SPHERELAB_VARIABLE("tan_half_fov", kCamera, false, half_view_slope(s.settings.camera)),
      SPHERELAB_VARIABLE("lens_radius", kCamera, false, s.settings.camera.lens_radius),
      SPHERELAB_VARIABLE("focus_distance", kCamera, false,
                         s.settings.camera.focus_distance.value_or(length(line_of_sight(s.settings.camera)))),
      SPHERELAB_VARIABLE("sphere_count", kScene, false, s.sphere_count),
      SPHERELAB_VARIABLE("index", kSphere, false, s.index),
      SPHERELAB_VARIABLE("center", kSphere, true, s.sphere.center),
      SPHERELAB_VARIABLE("radius", kSphere, false, s.sphere.radius),
      SPHERELAB_VARIABLE("color", kSphere, true, s.color),
      SPHERELAB_VARIABLE("emission", kSphere, true, s.material.emission),
      SPHERELAB_VARIABLE("is_metal", kSphere, false, one_if_made_of(s, MaterialKind::kMetal)),
      SPHERELAB_VARIABLE("is_glass", kSphere, false, one_if_made_of(s, MaterialKind::kGlass)),
      SPHERELAB_VARIABLE("fuzz", kSphere, false, s.material.fuzz),
      SPHERELAB_VARIABLE("roughness", kSphere, false, s.material.roughness),
      SPHERELAB_VARIABLE("ior", kSphere, false, s.material.ior),
      SPHERELAB_VARIABLE("transparency", kSphere, false,
                         one_if_made_of(s, MaterialKind::kGlass) * s.material.transparency)};
  // clang-format on
#undef SPHERELAB_VARIABLE
  return kAll;
}

}  // namespace spherelab
