#pragma once

#include "kernels/math/vec3.h"

// All that a user's shader sees. It is included before the shader's own text.

namespace spherelab::kernel {

/// Where a camera ray has hit a sphere. Vectors are in the scene's space.
struct SurfacePoint {
  Vec3 position;
  Vec3 normal;  ///< Unit length, on the side of the eye.
  Vec3 to_eye;  ///< Unit length.
  float distance;
  Vec3 color;  ///< The sphere's own, linear.
  Vec3 center;
  float radius;
  uint32 index;
  Vec3 camera_right, camera_up;  ///< Unit length, for lights that follow the camera.
  Vec3 random_direction;         ///< Uniform over the unit sphere, and new for each sample.
  float ao_distance;
  void* scene;  ///< For `is_blocked`.
};

/// Whether a ray that leaves `point` along the unit `direction` hits a sphere within `distance`.
SPHERELAB_LINKED_FN bool is_blocked(const SurfacePoint& point, Vec3 direction, float distance);

}  // namespace spherelab::kernel

using spherelab::kernel::SurfacePoint;  // NOLINT(misc-unused-using-decls)
using spherelab::kernel::Vec3;          // NOLINT(misc-unused-using-decls)

/// The function that a shader defines: the linear light that `point` sends to the eye. It has C++
/// linkage, so that one with other parameters does not link.
SPHERELAB_LINKED_FN spherelab::kernel::Vec3 shade(const spherelab::kernel::SurfacePoint& point);
