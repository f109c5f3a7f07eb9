#pragma once

#include <string_view>

#include "scenes/particles/particles.h"
#include "scenes/particles/reading.h"

// Particles that are no spheres, or have no size.

namespace spherelab {

/// `sign` is what in the file tells of them.
void note_shapes(std::string_view sign, std::string_view file, Reading& reading);

/// For the columns of ellipsoids and superquadrics.
void note_shape_columns(const Particles& particles, std::string_view file, Reading& reading);

/// Simulation programs write a size of 0 for a point, or for a particle of the default size.
void size_points(Particles& particles, std::string_view file, Reading& reading);

}  // namespace spherelab
