#pragma once

#include <cstdint>
#include <vector>

#include "kernels/math/vec3.h"

namespace spherelab {

/// Facts about what each pixel of a picture shows, in rows from the top. Any may be empty.
struct ImageLayers {
  std::vector<kernel::Vec3> normal = {};
  std::vector<float> depth = {};
  std::vector<kernel::Vec3> albedo = {};
  std::vector<std::uint32_t> index = {};
};

}  // namespace spherelab
