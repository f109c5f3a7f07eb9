#pragma once

#include <filesystem>
#include <memory>

#include "scenes/formats/frame_reader.h"

namespace spherelab {

/// A reader for the format that the options give, or else the file's name or content.
std::unique_ptr<FrameReader> open_frames(const std::filesystem::path& path, Reading& reading);

}  // namespace spherelab
