#pragma once

#include "kernels/math/random.h"
#include "kernels/math/warp.h"
#include "kernels/traits.h"

namespace spherelab::kernel {

/// Makes the ray through each point of the picture. The host works out the vectors.
struct Camera {
  Point eye;
  Vec3 forward;         ///< From the eye to the middle of the plane in focus.
  Vec3 right, down;     ///< One pixel's steps in that plane.
  Vec2 middle;          ///< Half the picture's size, in pixels.
  Vec3 lens_x, lens_y;  ///< Two radii of the lens.
  float near;           ///< Rays start this far along their way.
  uint32 has_lens;
  uint32 orthographic;
};

SPHERELAB_FN Vec3 moved_in_picture(const Camera& camera, Vec3 from, Vec2 pixels) {
  return fma(camera.right, pixels.x, fma(camera.down, pixels.y, from));
}

/// `position` is in pixels from the top left corner.
SPHERELAB_FN Ray camera_ray(const Camera& camera, Vec2 position, const Sampler& sampler) {
  const Vec2 from_middle{position.x - camera.middle.x, position.y - camera.middle.y};
  Vec3 offset = camera.eye.offset;
  Vec3 aim = camera.forward;
  if (may_have(Feature::kOrthographic) && camera.orthographic != 0) {
    offset = moved_in_picture(camera, offset, from_middle);
  } else {
    aim = moved_in_picture(camera, aim, from_middle);
  }
  if (may_have(Feature::kLens) && camera.has_lens != 0) {
    const Vec2 disk = in_unit_disk(sampler.get_2d(Draw::kLens, 0));
    const Vec3 on_lens = fma(camera.lens_x, disk.x, camera.lens_y * disk.y);
    offset += on_lens;
    aim += -on_lens;
  }
  const Vec3 direction = normalize(aim);
  return {{camera.eye.anchor, fma(direction, camera.near, offset)}, direction, kNoSphere, kNoChord};
}

}  // namespace spherelab::kernel
