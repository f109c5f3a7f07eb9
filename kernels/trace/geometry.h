#pragma once

#include "kernels/trace/grid_search.h"
#include "kernels/trace/loose_search.h"
#include "kernels/trace/tree_search.h"

namespace spherelab::kernel {

/// What holds the spheres that are not loose.
enum class IndexKind : uint32 { kNone, kGrid, kTree };

SPHERELAB_FN constexpr IndexKind compiled_index_kind() {
  if (may_have(Feature::kGrid)) return IndexKind::kGrid;
  return may_have(Feature::kTree) ? IndexKind::kTree : IndexKind::kNone;
}

/// What rays can hit. Of spheres that share a surface, only the first can be found.
struct Geometry {
  const Sphere* spheres;  ///< All of them, in the scene's order.
  uint32 sphere_count;
  IndexKind index_kind;
  Grid grid;
  Tree tree;
  LooseSpheres loose;
};

/// What a ray is asked for.
struct Quest {
  float limit;          ///< Not negative.
  uint32 ignored;       ///< As in Query.
  LooseSet candidates;  ///< It is known to miss the other loose spheres.
};

/// The nearest, or any, sphere that the ray hits. `kind` is the geometry's own; a caller that
/// knows it when it is compiled has no code for the others.
template <Search kSearch>
SPHERELAB_FN Hit find_hit(const Geometry& geometry, IndexKind kind, const Ray& ray,
                          const Quest& quest, uint32& tests) {
  const bool ends_inside = bits_of(ray.chord) <= bits_of(quest.limit);  // Never, with a minus sign.
  Hit hit{ends_inside ? ray.chord : quest.limit, ends_inside ? ray.from : kNoSphere};
  const Query<kSearch> query{geometry.spheres, ray, quest.ignored, hit, tests};
  search_loose(geometry.loose, quest.candidates, query);
  if (query.is_answered()) return hit;
  if constexpr (may_have(Feature::kGrid)) {
    if (kind == IndexKind::kGrid) search_grid(geometry.grid, query);
  }
  if constexpr (may_have(Feature::kTree)) {
    if (kind == IndexKind::kTree) search_tree(geometry.tree, query);
  }
  return hit;
}

}  // namespace spherelab::kernel
