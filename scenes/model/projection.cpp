#include "scenes/model/projection.h"

#include <numbers>

namespace spherelab {

double tangent_of_degrees(double degrees) {
  // Lambert's continued fraction: tan x = x / (1 - x^2 / (3 - x^2 / (5 - ...))).
  const double x = degrees * (std::numbers::pi / 180);
  double fraction = 27;
  for (int odd = 25; odd >= 1; odd -= 2) fraction = odd - x * x / fraction;
  return x / fraction;
}

Vec3d turned(Vec3d vector, Vec3d axis, double degrees) {
  // The quaternion, from the tangent of a quarter of the angle.
  const double t = tangent_of_degrees(degrees / 4);
  const Vec3d imaginary = normalize(axis) * (2 * t / (1 + t * t));
  const Vec3d twice = cross(imaginary, vector) * 2;
  return vector + twice * ((1 - t * t) / (1 + t * t)) + cross(imaginary, twice);
}

ViewAxes view_axes(Vec3d forward, Vec3d up) {
  forward = normalize(forward);
  Vec3d right = cross(forward, normalize(up));
  if (length(right) < 1e-9) {
    // As if the camera had tilted down from its usual place on the +z side.
    right = cross(forward, std::abs(forward.z) < 0.5 ? Vec3d{0, 0, -1} : Vec3d{0, 1, 0});
  }
  right = normalize(right);
  return {forward, right, cross(right, forward)};
}

kernel::Camera project(const Settings& settings) {
  const Camera& camera = settings.camera;
  const Vec3d eye = camera.eye.value();
  const Vec3d to_target = camera.target.value() - eye;
  const ViewAxes axes = view_axes(to_target, camera.upward());
  const double focus = camera.focus_distance.value_or(length(to_target));
  const double half_height =
      tangent_of_degrees(camera.fov / 2) * (camera.ortho ? length(to_target) : focus);
  const double pixel = 2 * half_height / settings.render.height;

  const kernel::Vec3 anchor = narrow(eye);
  return {.eye = {anchor, narrow(eye - widen(anchor))},
          .forward = narrow(axes.forward * focus),
          .right = narrow(axes.right * pixel),
          .down = narrow(axes.up * -pixel),
          .middle = {static_cast<float>(settings.render.width) / 2,
                     static_cast<float>(settings.render.height) / 2},
          .lens_x = narrow(axes.right * camera.lens_radius),
          .lens_y = narrow(axes.up * camera.lens_radius),
          .near = static_cast<float>(camera.near),
          .has_lens = camera.lens_radius > 0 ? 1U : 0U,
          .orthographic = camera.ortho ? 1U : 0U};
}

}  // namespace spherelab
