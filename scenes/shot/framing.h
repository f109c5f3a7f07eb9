#pragma once

#include "scenes/scene.h"

namespace spherelab {

/// Fills in what the scene's shot leaves open (eye, target, occlusion distance) from its spheres,
/// and throws an InputError if the settings together cannot make a picture.
void complete_shot(Scene& scene);

}  // namespace spherelab
