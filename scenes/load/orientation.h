#pragma once

#include <span>

#include "scenes/load/subject.h"
#include "scenes/model/scene.h"

namespace spherelab {

/// From the front, a little to the right and above, so that no row or plane is seen end on.
Vec3d usual_view(Vec3d up);

/// Gives a camera that has no eye, view or up those that suit particles. A box is seen with z up; a
/// molecule, a sheet or a line from its broadest side. Either turns to face the style's slice.
/// A floor stays below, and is seen from above.
void orient_camera(Scene& scene, LazySubject& subject, bool are_atoms);

}  // namespace spherelab
