#pragma once

#include <memory>

#include "scenes/formats/frame_reader.h"

namespace spherelab {

/// Text dumps of LAMMPS and LIGGGHTS.
std::unique_ptr<FrameReader> open_lammps(LineReader lines, Reading& reading);

}  // namespace spherelab
