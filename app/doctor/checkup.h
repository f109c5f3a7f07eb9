#pragma once

#include <vector>

#include "backends/registry/registry.h"

namespace spherelab {

struct Checkup {
  std::vector<Finding> machine;   ///< How the program was built, CUDA's parts, and the display.
  std::vector<Finding> backends;  ///< The detail is the hash of the picture that each drew.

  bool any_backend_works() const;
};

Checkup check_up(const Registry& registry);

}  // namespace spherelab
