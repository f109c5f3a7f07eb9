#pragma once

#include <vector>

#include "backends/registry/registry.h"

namespace spherelab {

struct Checkup {
  std::vector<Finding> machine;   ///< The build, CUDA's parts, the denoiser and the display.
  std::vector<Finding> backends;  ///< The detail is the hash of the picture that each drew.

  bool any_backend_works() const;
};

Checkup check_up(const Registry& registry);

}  // namespace spherelab
