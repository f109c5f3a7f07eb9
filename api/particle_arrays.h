#pragma once

#include "backends/device/device.h"
#include "scenes/particles/given.h"
#include "spherelab/spherelab.h"

namespace spherelab {

/// All but the centres. Throws an InputError for a value that is out of range.
GivenParticles given_by(const ParticleArrays& arrays);

bool has_only_centers(const ParticleArrays& arrays);

inline kernel::Centers view_of(const ParticleArrays::Centers& centers) {
  return {centers.numbers, centers.stride, centers.are_doubles, centers.axis_stride};
}

/// Copies them into `given`, after checking them. `gpu` is null for those in host memory.
void fetch_centers(const ParticleArrays::Centers& centers, Device* gpu, GivenParticles& given);

}  // namespace spherelab
