#pragma once

#include <optional>
#include <vector>

#include "scenes/model/scene.h"

namespace spherelab {

/// The voxels of a kernel::Extinction, and the rest of it.
struct Thicket {
  std::vector<float> voxels;
  kernel::Extinction layout;
};

/// Nothing unless the scene is mostly capsules, tens of thousands of them, with nothing large.
std::optional<Thicket> thicket_of(const Scene& scene);

}  // namespace spherelab
