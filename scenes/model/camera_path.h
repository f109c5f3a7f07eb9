#pragma once

#include <cstdint>
#include <vector>

#include "scenes/model/camera.h"

// How a camera moves through its keys.

namespace spherelab {

/// A picture's place in its movie, in the frames that keys count in.
struct MovieTime {
  double now = 0, first = 0, last = 0;
};

/// Gives the camera what its first key says, so that the rest can be framed.
void start_at_first_key(Camera& camera);

/// Where a completed camera is at `time`, with no keys left. It sets off and stops gently, and goes
/// round its target. Throws an InputError if a key's eye is its target.
Camera camera_at(const Camera& camera, const MovieTime& time);

/// How many pictures two or more keys make of a scene that stands still.
std::uint32_t pictures_along(const std::vector<CameraKey>& keys);

/// `count` places along the whole way, and those of the keys themselves.
std::vector<Camera> cameras_along(Camera camera, std::size_t count);

}  // namespace spherelab
