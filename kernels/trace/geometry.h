#pragma once

#include "kernels/trace/geometry_layout.h"
#include "kernels/trace/grid_search.h"
#include "kernels/trace/loose_search.h"
#include "kernels/trace/tree_search.h"

namespace spherelab::kernel {

SPHERELAB_FN constexpr IndexKind compiled_index_kind() {
  if (may_have(Feature::kGrid)) return IndexKind::kGrid;
  return may_have(Feature::kTree) ? IndexKind::kTree : IndexKind::kNone;
}

/// What a ray is asked for.
struct RayQuery {
  float limit;          ///< Not negative.
  uint32 ignored;       ///< As in Query.
  LooseSet candidates;  ///< It is known to miss the other loose spheres.
  Scope scope = Scope::kFigure;
  float enough = 0;  ///< As in Query.
};
using Quest = RayQuery;  ///< For kernels that use this name.

/// What the ray hits if nothing else is in its way: the far side of its own sphere, or nothing.
SPHERELAB_FN Hit own_hit(const Ray& ray, float limit) {
  const bool ends_inside = bits_of(ray.chord) <= bits_of(limit);  // Never, with a minus sign.
  return {ends_inside ? ray.chord : limit, ends_inside ? ray.from : kNoSphere};
}

/// Pauses as `search_grid` does. `kind` is the geometry's own; a caller that knows it when it is
/// compiled has no code for the others.
template <uint32 kMostTurns = 0, class Query>
SPHERELAB_FN float search_index(const Geometry& geometry, IndexKind kind, const Query& query,
                                float gone = 0) {
  [[maybe_unused]] bool needs_tree = kind == IndexKind::kTree;
  if constexpr (may_have(Feature::kGrid)) {
    if (kind == IndexKind::kGrid) {
      gone = search_grid<kMostTurns>(geometry.grid, query, gone);
      if (gone > 0) return gone;
      needs_tree = geometry.tree.entries != nullptr && !query.is_answered() &&
                   !stays_in_reach(geometry.grid, query.ray, query.hit.distance);
    }
  }
  if constexpr (may_have(Feature::kTree)) {
    if (needs_tree) search_tree(geometry.tree, query);
  }
  return 0;
}

/// The nearest, or any, primitive that the ray hits.
template <Search kSearch>
SPHERELAB_FN Hit find_hit(const Geometry& geometry, IndexKind kind, const Ray& ray,
                          const RayQuery& wanted, uint32& tests) {
  Hit hit = own_hit(ray, wanted.limit);
  const Query<kSearch> query{
      geometry.spheres, ray, wanted.ignored, hit, tests, geometry.capsules_in(wanted.scope),
      wanted.enough};
  search_loose(geometry.loose, wanted.candidates, query);
  if (!query.is_answered()) search_index(geometry, kind, query);
  return hit;
}

}  // namespace spherelab::kernel
