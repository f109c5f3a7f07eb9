#pragma once

#include <memory>

#include "scenes/formats/frame_reader.h"

namespace spherelab {

/// The Protein Data Bank's fixed columns, with a frame for each model.
std::unique_ptr<FrameReader> open_pdb(LineReader lines, Reading& reading);

}  // namespace spherelab
