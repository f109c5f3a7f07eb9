#pragma once

#include "scenes/load/subject.h"
#include "scenes/model/scene.h"

namespace spherelab {

/// Whether the spheres must stay in view while the camera goes round them.
enum class Framing { kOneSide, kAllRound };

/// Fills in what the scene's settings leave open (eye, target, occlusion distance) from its
/// spheres, and throws an InputError if the settings together cannot make a picture.
void complete_settings(Scene& scene, Framing framing = Framing::kOneSide);
void complete_settings(Scene& scene, LazySubject& subject, Framing framing = Framing::kOneSide);

/// Only the occlusion distance.
void complete_occlusion(Scene& scene, LazySubject& subject);

/// Moves the camera of completed settings, without turning it, so that all the spheres are in view.
void reframe(Scene& scene);

}  // namespace spherelab
