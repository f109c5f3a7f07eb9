#pragma once

#include "support/image/display.h"

// LDR-FLIP, after Andersson, Nilsson, Akenine-Möller, Oskarsson, Åström and Fairchild, "FLIP: A
// Difference Evaluator for Alternating Images", Proc. ACM Comput. Graph. Interact. Tech. 3(2),
// 2020.

namespace spherelab {

/// For each pixel, from 0 to 1: how much it seems to change as one flips between two pictures.
using FlipMap = Raster<float>;

/// Of two pictures of one size, shown over black on an sRGB screen at 67 pixels a degree.
FlipMap flip_map(const DisplayImage& reference, const DisplayImage& image);

}  // namespace spherelab
