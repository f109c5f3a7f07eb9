#pragma once

#include "scenes/particles/particles.h"

namespace spherelab {

/// Adds the twelve edges as capsules, so that particles hide them as they should.
void add_outline(Scene& scene, const Cell& cell);

}  // namespace spherelab
