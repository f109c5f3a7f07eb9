#pragma once

#include <cstdint>
#include <vector>

#include "scenes/model/scene.h"

namespace spherelab {

/// The particle that each primitive belongs to.
struct Owners {
  std::vector<std::uint32_t> spheres, capsules;
};

/// How a particle looks where a bond or a tube meets it.
struct Joint {
  Surface surface;
  float radius = 0;  ///< 0 if it has no part in any.
};

/// Adds capsules to a scene, and keeps their owners if they are wanted.
struct Rods {
  Scene& scene;
  Owners* owners;

  void add(const Capsule& capsule, const Surface& surface, std::uint32_t particle) const {
    scene.add_capsule(capsule, surface);
    if (owners != nullptr) owners->capsules.push_back(particle);
  }
};

}  // namespace spherelab
