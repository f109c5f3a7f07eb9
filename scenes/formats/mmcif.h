#pragma once

#include <memory>

#include "scenes/formats/frame_reader.h"

namespace spherelab {

/// PDBx/mmCIF, with a frame for each model. The whole file is parsed at once.
std::unique_ptr<FrameReader> open_mmcif(LineReader lines, Reading& reading);

}  // namespace spherelab
