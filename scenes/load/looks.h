#pragma once

#include "scenes/load/subject.h"

namespace spherelab {

/// Finds the floor's height and the depth cue's distance, where they are wanted and absent. The
/// camera must be complete.
void complete_looks(Settings& settings, LazySubject& subject);

/// Notes the completed settings for looks that have no effect.
void check_looks(Scene& scene);

}  // namespace spherelab
