#pragma once

#include <memory>

#include "scenes/formats/frame_reader.h"

namespace spherelab {

/// XYZ and extended XYZ.
std::unique_ptr<FrameReader> open_xyz(LineReader lines, Reading& reading);

}  // namespace spherelab
