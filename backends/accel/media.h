#pragma once

#include <utility>
#include <vector>

#include "kernels/shade/media.h"
#include "scenes/model/scene.h"

namespace spherelab {

/// What kernel::Media holds. It has no nodes unless some glass overlaps other glass.
struct MediaTree {
  std::vector<kernel::MediumNode> nodes;
  std::vector<float> indices;
  Vec3 origin;
  /// Pairs of a sphere and an earlier one, so nearly the same that a ray could not tell which it
  /// met first. The earlier one must take the other's place on the device, and so hides it.
  std::vector<std::pair<std::uint32_t, std::uint32_t>> near_twins;
};

MediaTree media_of(const Scene& scene);

}  // namespace spherelab
