#pragma once

#include "kernels/steps/share.h"
#include "kernels/trace/camera.h"
#include "kernels/trace/geometry_layout.h"
#include "kernels/trace/tiles.h"

// Nearly all of a large scene is hidden. A few rays show how deep the camera sees in each tile, and
// its list stops a little past that. It is only a guess: a ray that gets farther is traced.

namespace spherelab::kernel {

/// A lattice of rays, 2^shift pixels apart, from corner to corner of the picture.
struct Probes {
  uint32 shift, across, down;
};

struct ProbeDepths {
  Geometry geometry;
  Camera camera;
  Probes probes;
  float* depths;
  uint64* tests;  ///< Of cells, nodes and spheres, by all the rays.

  SPHERELAB_FN void operator()(Share share) const;  // In tracing_steps.h.
};

/// How many of their tiles' entries the probes would test, but for those on the far edges.
struct CountListedTests {
  TileLists tiles;
  Probes probes;
  const float* depths;
  uint64* tests;

  SPHERELAB_FN void operator()(Share share) const {
    uint64 own_tests = 0;
    for (const uint32 i : share) {
      const uint32 column = i % probes.across;
      const uint32 row = i / probes.across;
      if (column + 1 == probes.across || row + 1 == probes.down) continue;
      const uint32 tile = tiles.tile_at(column << probes.shift, row << probes.shift);
      const uint32 first = tiles.starts[tile];
      own_tests += count_below(tiles.keys + first, tiles.starts[tile + 1] - first,
                               tiles.key_of(tile, depths[i]) + 1);
    }
    add_to_total(tests, own_tests);
  }
};

struct FindHorizons {
  TileLists tiles;
  Probes probes;
  const float* depths;
  float beyond;  ///< Added to every horizon.
  float* horizons;

  SPHERELAB_FN void operator()(Share share) const {
    for (const uint32 tile : share) {
      const uint32 x = tile % tiles.tiles_across << tiles.shift >> probes.shift;
      const uint32 y = tile / tiles.tiles_across << tiles.shift >> probes.shift;
      float nearest = kFar;
      float farthest = 0;
      for (uint32 row = y - min(y, 1U); row <= min(y + 2, probes.down - 1); ++row) {
        for (uint32 column = x - min(x, 1U); column <= min(x + 2, probes.across - 1); ++column) {
          nearest = min(nearest, depths[row * probes.across + column]);
          farthest = max(farthest, depths[row * probes.across + column]);
        }
      }
      horizons[tile] = farthest + (farthest - nearest) + beyond;
    }
  }
};

}  // namespace spherelab::kernel
