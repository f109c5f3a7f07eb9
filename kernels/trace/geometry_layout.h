#pragma once

#include "kernels/trace/capsule.h"
#include "kernels/trace/grid.h"
#include "kernels/trace/loose.h"
#include "kernels/trace/tree.h"

namespace spherelab::kernel {

/// What holds the spheres that are not loose. A grid leaves its strays to a tree.
enum class IndexKind : uint32 { kNone, kGrid, kTree };

/// What rays can hit. Of spheres that share a surface, only the first can be found.
struct Geometry {
  const Sphere* spheres;  ///< All of them, in the scene's order, and then the capsules' balls.
  uint32 sphere_count;    ///< Without those.
  IndexKind index_kind;
  Grid grid;
  Tree tree;
  LooseSpheres loose;
  Capsules capsules = {};

  SPHERELAB_FN Capsules capsules_in(Scope scope) const {
    return may_have(Feature::kCapsules) && scope == Scope::kFigure ? capsules : Capsules{};
  }
};

}  // namespace spherelab::kernel
