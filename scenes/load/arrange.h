#pragma once

#include "scenes/particles/particles.h"

namespace spherelab {

/// Adds what a reader must keep for this arrangement.
void want_for(const Arrangement& arrangement, ReadOptions& options);

/// A frame as it is to be styled: assembled, mended, centred, wrapped and replicated, in that
/// order. Throws an InputError if it lacks what that takes.
Particles arranged(Particles particles, const Arrangement& arrangement,
                   std::vector<std::string>& notes);

}  // namespace spherelab
