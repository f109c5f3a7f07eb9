#pragma once

#include "scenes/particles/particles.h"

namespace spherelab {

/// That one outline takes, whatever the cell's shape.
constexpr std::size_t kMostOutlineSpheres = 10'500;

/// Adds the twelve edges as rods of close spheres, so that particles hide them as they should.
void add_outline(Scene& scene, const Cell& cell);

}  // namespace spherelab
