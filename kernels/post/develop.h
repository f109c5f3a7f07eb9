#pragma once

#include "kernels/post/overlay.h"
#include "kernels/steps/share.h"

// One pass over a finished picture and its reference, on the device that holds them.

namespace spherelab::kernel {

struct Comparison {
  uint64 differing;
  uint64 worst;  ///< The greatest `rank_of` of a differing pixel.
};

/// Orders differing pixels by their error, and equal ones from the top left. Never 0.
SPHERELAB_FN uint64 rank_of(const Difference& difference, uint32 index) {
  const uint32 error = difference.non_finite ? ~0U : bits_of(difference.absolute);
  return uint64{error} << 32 | ~index;
}

SPHERELAB_FN uint32 index_of_rank(uint64 rank) { return ~static_cast<uint32>(rank); }

struct Develop {
  const Rgba* reference;
  const Rgba* image;
  uint32 width;
  Comparison* comparison;  ///< Is added to; may be null.
  Rgba8* display;          ///< May be null.
  Overlay overlay;
  bool shows_overlay;  ///< Or else the picture, tone mapped.
  uint32 split;        ///< Left of this column that picture is the reference.

  SPHERELAB_FN void operator()(Share share) const {
    Comparison own{};
    for (const uint32 i : share) {
      const Rgba expected = load(reference + i);
      const Rgba pixel = load(image + i);
      if (display != nullptr) {
        display[i] = shows_overlay
                         ? overlay_color(expected, pixel, overlay)
                         : tone_map(i % width < split ? expected : pixel, overlay.tone_map);
      }
      if (comparison == nullptr) continue;
      const Difference difference = difference_of(expected, pixel, overlay.tolerance);
      if (!difference.counts) continue;
      const uint64 rank = rank_of(difference, i);
      own = {own.differing + 1, rank > own.worst ? rank : own.worst};
    }
    if (own.differing == 0) return;
    atomic_add(&comparison->differing, own.differing);
    atomic_raise(&comparison->worst, own.worst);
  }
};

}  // namespace spherelab::kernel
