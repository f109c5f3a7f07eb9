#pragma once

#include <span>
#include <vector>

#include "kernels/steps/survey.h"
#include "kernels/trace/camera.h"
#include "kernels/trace/loose.h"

namespace spherelab {

/// Gives `members`, but for later twins, their slots by size. `size_of_others` is the
/// largest radius that is not loose, or infinity. The result still has to be aimed.
kernel::LooseSpheres loose_spheres(std::vector<kernel::Member> members, float size_of_others);

/// For a scene whose `spheres` are all loose: sets `overlapping`, and returns the sightlines.
std::vector<kernel::LooseSet> find_sightlines(std::span<const kernel::Sphere> spheres,
                                              kernel::LooseSpheres& loose);

/// Works out what depends on the camera: which spheres are so close to the eye that they are
/// described from there, and which of them each band of the picture sees.
void aim(kernel::LooseSpheres& loose, const kernel::Camera& camera);

}  // namespace spherelab
