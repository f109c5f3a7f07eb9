#pragma once

#include "scenes/particles/particles.h"

namespace spherelab {

/// Adds the twelve edges as rods of close spheres, so that particles hide them as they should.
void add_outline(Scene& scene, const Cell& cell);

}  // namespace spherelab
