#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "scenes/model/camera.h"

namespace spherelab {

/// Keys such as "frame=0 view=-y zoom=2", between semicolons. Throws an InputError.
std::vector<CameraKey> parse_camera_keys(std::string_view text);

/// What gives exactly these again.
std::string text_of(const std::vector<CameraKey>& keys);

}  // namespace spherelab
