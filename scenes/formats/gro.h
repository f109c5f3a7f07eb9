#pragma once

#include <memory>

#include "scenes/formats/frame_reader.h"

namespace spherelab {

/// GROMACS's coordinate files, converted to Å.
std::unique_ptr<FrameReader> open_gro(LineReader lines, Reading& reading);

}  // namespace spherelab
