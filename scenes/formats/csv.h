#pragma once

#include <memory>

#include "scenes/formats/frame_reader.h"

namespace spherelab {

/// A table with one sphere a row.
std::unique_ptr<FrameReader> open_csv(LineReader lines, Reading& reading);

}  // namespace spherelab
