#pragma once

#include "kernels/post/overlay.h"

// One pass over a finished picture and its reference, on the device that holds them.

namespace spherelab::kernel {

struct Comparison {
  uint64 differing;
  uint64 worst;  ///< The greatest `rank_of` of a differing pixel.
};

struct DevelopParams {
  const Rgba* reference;
  const Rgba* image;
  uint32 width, height;
  Comparison* comparison;  ///< Is added to; may be null.
  Rgba8* display;          ///< May be null.
  Overlay overlay;
  uint32 shows_overlay;  ///< Or else the picture, tone mapped.
  uint32 split;          ///< Left of this column that picture is the reference.
};

/// Orders differing pixels by their error, and equal ones from the top left. Never 0.
SPHERELAB_FN uint64 rank_of(const Difference& difference, uint32 index) {
  const uint32 error = difference.non_finite ? ~0U : bits_of(difference.absolute);
  return uint64{error} << 32 | ~index;
}

SPHERELAB_FN uint32 index_of_rank(uint64 rank) { return ~static_cast<uint32>(rank); }

/// Writes the pixel's display colour. Returns its rank if it is compared and differs, or else 0.
SPHERELAB_FN uint64 develop_pixel(const DevelopParams& params, uint32 index) {
  const Rgba reference = load(params.reference + index);
  const Rgba pixel = load(params.image + index);
  if (params.display != nullptr) {
    params.display[index] = params.shows_overlay != 0
                                ? overlay_color(reference, pixel, params.overlay)
                                : tone_map(index % params.width < params.split ? reference : pixel,
                                           params.overlay.tone_map);
  }
  if (params.comparison == nullptr) return 0;
  const Difference difference = difference_of(reference, pixel, params.overlay.tolerance);
  return difference.counts ? rank_of(difference, index) : 0;
}

}  // namespace spherelab::kernel
