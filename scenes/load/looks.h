#pragma once

#include "scenes/load/subject.h"

namespace spherelab {

/// Finds the floor's height and the depth cue's distance, where they are wanted and absent, and
/// notes the settings for looks that have no effect. The camera must be complete.
void complete_looks(Scene& scene, LazySubject& subject);

}  // namespace spherelab
