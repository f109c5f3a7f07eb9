#pragma once

#include <optional>
#include <vector>

#include "scenes/model/vec3d.h"

namespace spherelab {

/// Where the camera is at one point of a movie. What it leaves out stays as it was.
struct CameraKey {
  std::optional<double> frame;
  std::optional<Vec3d> eye, target, view, up;
  std::optional<double> fov, zoom;

  bool operator==(const CameraKey&) const = default;
};

struct Camera {
  std::optional<Vec3d> eye;     ///< When absent, `complete_settings` frames the spheres.
  std::optional<Vec3d> target;  ///< When absent, the middle of the spheres.
  std::optional<Vec3d> view;    ///< From the target towards an eye that is to be framed.
  std::optional<Vec3d> up;
  double fov = 30;  ///< Vertical, in degrees.
  double lens_radius = 0;
  std::optional<double> focus_distance;  ///< When absent, the target is in focus.
  double near = 0;
  bool ortho = false;  ///< Shows as much as `fov` does at the target.
  double zoom = 1;
  /// Where the target shows: right of and above the picture's middle, in its widths and heights.
  /// The camera steps aside for that, so rays start at `project`'s eye and not at `eye`.
  std::optional<double> shift_x = {}, shift_y = {};
  std::vector<CameraKey> keys = {};

  Vec3d upward() const { return up.value_or(Vec3d{0, 1, 0}); }
  bool operator==(const Camera&) const = default;
};

}  // namespace spherelab
