#pragma once

#include <optional>
#include <string>
#include <vector>

#include "backends/registry/registry.h"

namespace spherelab {

struct Checkup {
  std::vector<Finding> machine;   ///< How the program was built, CUDA's parts, and the display.
  std::vector<Finding> backends;  ///< The detail is the hash of the picture that each drew.

  bool any_backend_works() const;
};

/// Has each backend draw a tiny picture, which must have the bits of the `cpu` backend's.
std::vector<Finding> try_backends(const Registry& registry);

Finding check_display();

Checkup check_up(const Registry& registry);

}  // namespace spherelab
