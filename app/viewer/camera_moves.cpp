#include "app/viewer/camera_moves.h"

#include <numbers>

#include "scenes/limits.h"
#include "scenes/shot/projection.h"

namespace spherelab {

void orbit(Camera& camera, double right, double down) {
  constexpr double kSteepest = std::numbers::pi / 2 - 0.01;
  const Vec3d up = normalize(camera.up);
  const Vec3d offset = camera.eye.value() - camera.target.value();
  const Vec3d side = view_axes(offset * -1, up).right;
  const Vec3d level = cross(side, up) * std::cos(right) - side * std::sin(right);
  const double elevation = std::clamp(
      std::asin(std::clamp(dot(normalize(offset), up), -1.0, 1.0)) + down, -kSteepest, kSteepest);
  camera.eye = *camera.target +
               (normalize(level) * std::cos(elevation) + up * std::sin(elevation)) * length(offset);
}

void pan(Camera& camera, double right, double down) {
  const Vec3d to_target = camera.target.value() - camera.eye.value();
  const ViewAxes axes = view_axes(to_target, camera.up);
  const Vec3d shift = (axes.up * down - axes.right * right) *
                      (2 * tangent_of_degrees(camera.fov / 2) * length(to_target));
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

}  // namespace spherelab
