#pragma once

#include "kernels/trace/search.h"
#include "kernels/trace/tiles.h"

namespace spherelab::kernel {

/// Returns whether the answer is sure, which it is unless the ray got past the tile's horizon.
template <class Query>
SPHERELAB_FN bool search_tile(const TileLists& tiles, uint32 tile, const Query& query) {
  const uint32 end = load(tiles.starts + tile + 1);
  SPHERELAB_NO_UNROLL
  for (uint32 entry = load(tiles.starts + tile); entry < end; entry += Query::kTestsAtOnce) {
    if (load(tiles.keys + entry) > tiles.key_of(tile, query.hit.distance)) break;
    query.test_some(tiles.entries, entry, end);
  }
  return tiles.reaches(tile, query.hit.distance);
}

}  // namespace spherelab::kernel
