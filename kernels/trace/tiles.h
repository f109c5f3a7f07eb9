#pragma once

#include "kernels/trace/sphere.h"

// Camera rays share their search. The picture is cut into square tiles, and each lists the
// primitives that may show in it, the nearest first.

namespace spherelab::kernel {

struct TileLists {
  const uint32* starts;   ///< Where each tile's list begins, then where the last ends. May be null.
  const uint32* entries;  ///< Indices of primitives.
  const uint32* keys;  ///< For each entry, of its tile and the least distance of a hit. They rise.
  const float* horizons;  ///< For each tile, where its list was cut short. Null if none was.

  uint32 shift;  ///< A tile is 2^shift pixels wide.
  uint32 tiles_across;
  uint32 depth_bits;               ///< The low ones of a key.
  float depth_scale, depth_shift;  ///< They take the distances that keys tell apart to [0, 1].
  float last_depth;                ///< 2^depth_bits - 1.

  SPHERELAB_FN uint32 tile_at(uint32 x, uint32 y) const {
    return (y >> shift) * tiles_across + (x >> shift);
  }

  SPHERELAB_FN bool is_empty(uint32 tile) const {
    return load(starts + tile) == load(starts + tile + 1) && reaches(tile, kFar);
  }

  /// Whether its list has all that is within `distance`.
  SPHERELAB_FN bool reaches(uint32 tile, float distance) const {
    return horizons == nullptr || distance <= load(horizons + tile);
  }

  /// It never falls as the distance rises.
  SPHERELAB_FN uint32 key_of(uint32 tile, float distance) const {
    const float depth = saturate(fma(distance, depth_scale, depth_shift));
    return (tile << depth_bits) + unbiased(fma(depth, last_depth, kWholeBias));
  }
};

}  // namespace spherelab::kernel
