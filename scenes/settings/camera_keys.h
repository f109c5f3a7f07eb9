#pragma once

#include <array>
#include <string>
#include <string_view>
#include <vector>

#include "scenes/model/camera.h"

namespace spherelab {

inline constexpr std::array<std::string_view, 7> kCameraKeyParts{"frame", "view", "eye", "target",
                                                                 "up",    "fov",  "zoom"};

/// One such as "frame=0 view=-y zoom=2". Throws an InputError, also if it is out of order.
void add_camera_key(std::string_view text, std::vector<CameraKey>& keys);

/// Any number of those, between semicolons.
std::vector<CameraKey> parse_camera_keys(std::string_view text);

/// What gives exactly these again.
std::string text_of(const std::vector<CameraKey>& keys);

}  // namespace spherelab
