#pragma once

#include <vector>

#include "scenes/layout/tree_builder.h"

namespace spherelab {

/// What the kernel needs beside a scene's spheres and surfaces, in host memory.
struct Layout {
  HostTree tree;
  std::vector<kernel::LooseSphere> loose;
  std::vector<kernel::Light> lights;
  std::vector<Material> materials;  ///< The scene's, with their light densities.
};

Layout lay_out(const Scene& scene);

/// Describes the loose spheres whose surface is close to `eye` from there, for precision.
void pivot_on(kernel::Geometry& geometry, Vec3 eye);

}  // namespace spherelab
