#include "scenes/model/projection.h"

#include <numbers>

namespace spherelab {
namespace {

/// How far the camera steps aside for its shift.
Vec3d step_aside(const Settings& settings) {
  const Camera& camera = settings.camera;
  const ViewAxes axes = view_axes(camera.target.value() - camera.eye.value(), camera.upward());
  return (axes.right * (camera.shift_x.value_or(0) * settings.render.width) +
          axes.up * (camera.shift_y.value_or(0) * settings.render.height)) *
         -pixel_size_at_target(settings);
}

}  // namespace

double tangent_of_degrees(double degrees) {
  // Lambert's continued fraction: tan x = x / (1 - x^2 / (3 - x^2 / (5 - ...))).
  const double x = degrees * (std::numbers::pi / 180);
  double fraction = 27;
  for (int odd = 25; odd >= 1; odd -= 2) fraction = odd - x * x / fraction;
  return x / fraction;
}

double degrees_of_direction(double x, double y) {
  if (y < 0) return -degrees_of_direction(x, -y);
  if (x < 0) return 180 - degrees_of_direction(-x, y);
  if (y == 0) return 0;
  if (y > x) return 90 - degrees_of_direction(y, x);
  // Euler's series for the arctangent, whose terms at least halve.
  const double t = y / x;
  double sum = 0;
  for (int n = 54; n >= 1; --n) sum = 1 + sum * (2 * n * t * t) / ((2 * n + 1) * (1 + t * t));
  return sum * t / (1 + t * t) * (180 / std::numbers::pi);
}

Vec3d turned(Vec3d vector, Vec3d axis, double degrees) {
  degrees -= 360 * std::trunc(degrees / 360);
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

double half_view_slope(const Camera& camera) {
  return tangent_of_degrees(camera.fov / 2) / camera.zoom;
}

double pixel_size_at_target(const Settings& settings) {
  const Camera& camera = settings.camera;
  return 2 * half_view_slope(camera) * length(camera.target.value() - camera.eye.value()) /
         settings.render.height;
}

Camera plain_camera(const Settings& settings) {
  Camera camera = settings.camera;
  if (camera.shift_x || camera.shift_y) {
    const Vec3d step = step_aside(settings);
    camera.eye = *camera.eye + step;
    camera.target = *camera.target + step;
    camera.shift_x = camera.shift_y = std::nullopt;
  }
  if (camera.zoom != 1) camera.fov = 2 * degrees_of_direction(1, half_view_slope(camera));
  camera.zoom = 1;
  return camera;
}

kernel::Camera project(const Settings& settings) {
  const Camera& camera = settings.camera;
  const Vec3d eye = camera.eye.value();
  const Vec3d to_target = camera.target.value() - eye;
  const ViewAxes axes = view_axes(to_target, camera.upward());
  const double focus = camera.focus_distance.value_or(length(to_target));
  const double half_height = half_view_slope(camera) * (camera.ortho ? length(to_target) : focus);
  const double pixel = 2 * half_height / settings.render.height;

  const Vec3d origin = camera.shift_x || camera.shift_y ? eye + step_aside(settings) : eye;
  const kernel::Vec3 anchor = narrow(origin);
  return {.eye = {anchor, narrow(origin - widen(anchor))},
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
