#pragma once

#include <vector>

#include "scenes/model/scene.h"

namespace spherelab {

// What has an opacity shows as one veil, however many spheres deep it is: the picture is a blend of
// one with it and one without. Were each sphere to dim what is behind it, a few layers of solvent
// would hide everything.

/// What is left of a scene when its faintest materials are taken away.
struct Unveiled {
  Scene scene;
  std::vector<std::uint32_t>
      indices;  ///< Of its spheres, and then its capsules, in the whole scene.
};

/// The least of any primitive, or 1.
float least_opacity(const Scene& scene);

/// Without the primitives that have the least opacity.
Unveiled unveiled(const Scene& scene);

}  // namespace spherelab
