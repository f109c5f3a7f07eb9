#pragma once

#include "kernels/post/overlay.h"
#include "support/image/display.h"
#include "support/text/names.h"

namespace spherelab {

using kernel::Overlay;
using kernel::OverlayMode;

inline constexpr Names<OverlayMode, 3> kOverlayNames{"overlay", {"heat", "mask", "signed"}};

/// Shows where two images of one size differ, with each pixel in its own place. Heat and signed
/// get a labelled scale added below. Where few pixels differ, each gets a ring.
DisplayImage draw_overlay(const Image& reference, const Image& image, const Overlay& overlay);

}  // namespace spherelab
