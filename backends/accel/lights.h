#pragma once

#include <vector>

#include "kernels/shade/lights.h"
#include "scenes/model/scene.h"

namespace spherelab {

/// What the kernel needs to sample a scene's lights.
struct Lighting {
  std::vector<kernel::Light> lights;
  std::vector<Material> materials;  ///< The scene's, with their light densities.
  std::vector<kernel::LightFork> forks = {};
  kernel::LightTree tree = {};  ///< Still without its forks.
};

Lighting lighting_of(const Scene& scene);

}  // namespace spherelab
