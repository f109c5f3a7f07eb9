#pragma once

#include <memory>

#include "scenes/formats/frame_reader.h"

namespace spherelab {

/// A NumPy array of N rows, or of F frames of them.
std::unique_ptr<FrameReader> open_npy(ByteStream bytes, Reading& reading);

}  // namespace spherelab
