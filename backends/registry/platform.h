#pragma once

#include <optional>
#include <string>

#include "support/errors.h"

namespace spherelab {

struct Driver;

/// A GPU and a driver, as far as they are known.
struct Platform {
  std::optional<int> gpu = {};  ///< 86 for sm_86.
  std::string gpu_name = {};
  std::optional<int> cuda = {};  ///< The newest that the driver knows: 124 for CUDA 12.4.
  std::optional<Obstacle> jit_obstacle = {};  ///< Why the driver cannot compile PTX.
};

/// This machine's, also if it is too old to render on. Throws Unavailable.
Platform local_platform(int ordinal);
Platform platform_of(const Driver& driver, int ordinal);

}  // namespace spherelab
