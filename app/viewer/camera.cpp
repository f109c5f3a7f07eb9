#include "app/viewer/camera.h"

#include <numbers>

#include "scenes/model/projection.h"
#include "support/limits.h"

namespace spherelab {

void orbit(Camera& camera, double right, double down) {
  constexpr double kSteepest = std::numbers::pi / 2 - 0.01;
  const Vec3d up = normalize(camera.upward());
  const Vec3d offset = camera.eye.value() - camera.target.value();
  const Vec3d side = view_axes(offset * -1, up).right;
  const Vec3d level = cross(side, up) * std::cos(right) - side * std::sin(right);
  const double elevation = std::clamp(
      std::asin(std::clamp(dot(normalize(offset), up), -1.0, 1.0)) + down, -kSteepest, kSteepest);
  camera.eye = *camera.target +
               (normalize(level) * std::cos(elevation) + up * std::sin(elevation)) * length(offset);
}

void look_from(Camera& camera, Vec3d axis) {
  const Vec3d up = camera.upward();
  const bool is_z_up = up.y == 0 || up.x != 0 || up.z != 0;
  camera.eye = camera.target.value() + axis * length(camera.eye.value() - camera.target.value());
  camera.up = axis.y != 0 || (axis.x != 0 && is_z_up) ? Vec3d{0, 0, 1} : Vec3d{0, 1, 0};
}

void pan(Camera& camera, double right, double down) {
  const Vec3d to_target = camera.target.value() - camera.eye.value();
  const ViewAxes axes = view_axes(to_target, camera.upward());
  const Vec3d shift =
      (axes.up * down - axes.right * right) * (2 * half_view_slope(camera) * length(to_target));
  camera.eye = *camera.eye + shift;
  camera.target = *camera.target + shift;
}

void dolly(Camera& camera, double factor) {
  const Vec3d offset = camera.eye.value() - camera.target.value();
  const double distance = length(offset) * factor;
  // Any nearer, and rounding would put the eye on the target.
  const double nearest = std::max(1e-12 * length(*camera.target), 10 * limits::kSmallestRadius);
  if (distance < nearest || distance > limits::kLargestLength / 10) return;
  camera.eye = *camera.target + offset * factor;
  if (camera.focus_distance)
    camera.focus_distance =
        std::max(*camera.focus_distance + distance - length(offset), distance / 10);
}

std::vector<kernel::Vec2> outline_of(const kernel::Sphere& sphere, const Settings& settings) {
  const Camera camera = plain_camera(settings);
  const Vec3d to_target = camera.target.value() - camera.eye.value();
  const ViewAxes view = view_axes(to_target, camera.upward());
  const Vec3d center = widen(sphere.center) - *camera.eye;
  const double radius = std::abs(sphere.radius);
  if (dot(center, view.forward) <= radius) return {};

  // The rays that graze it touch a circle, which in perspective is nearer than its middle.
  const double cosine_squared = camera.ortho ? 1 : 1 - radius * radius / dot(center, center);
  const ViewAxes circle = view_axes(camera.ortho ? view.forward : center, view.up);
  std::vector<kernel::Vec2> points(64);
  for (std::size_t i = 0; i < points.size(); ++i) {
    const double angle =
        2 * std::numbers::pi * static_cast<double>(i) / static_cast<double>(points.size());
    const Vec3d point =
        center * cosine_squared + (circle.right * std::cos(angle) + circle.up * std::sin(angle)) *
                                      (radius * std::sqrt(cosine_squared));
    const double height = 2 * tangent_of_degrees(camera.fov / 2) *
                          (camera.ortho ? length(to_target) : dot(point, view.forward));
    points[i] = {static_cast<float>(0.5 + dot(point, view.right) / height * settings.render.height /
                                              settings.render.width),
                 static_cast<float>(0.5 - dot(point, view.up) / height)};
  }
  return points;
}

}  // namespace spherelab
