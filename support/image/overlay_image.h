#pragma once

#include "kernels/post/overlay.h"
#include "support/image/visibility.h"
#include "support/text/names.h"

namespace spherelab {

using kernel::Overlay;
using kernel::OverlayMode;

inline constexpr Names<OverlayMode, 5> kOverlayNames{
    "overlay", {"heat", "mask", "signed", "flip", "relative"}};

/// Whether a DisplayPass cannot draw it.
constexpr bool is_drawn_on_host(OverlayMode mode) {
  return mode == OverlayMode::kFlip || mode == OverlayMode::kRelative;
}

/// The colour of a FLIP value.
Rgba8 flip_color(float flip);

/// Shows where two images of one size differ, with each pixel in its own place. Their `flip`, if
/// it is at hand, saves making it again.
DisplayImage overlay_colors(const Image& reference, const Image& image, const Overlay& overlay,
                            const FlipMap* flip = nullptr);

/// The same, for a file. All but the mask get a labelled scale added below. Where few pixels
/// differ, each gets a ring.
DisplayImage draw_overlay(const Image& reference, const Image& image, const Overlay& overlay,
                          const FlipMap* flip = nullptr);

}  // namespace spherelab
