#pragma once

#include "kernels/math/sampler.h"

// Other names for the Sampler, which users' kernels may use.

namespace spherelab::kernel {

/// Roberts's R2 sequence, shifted by `key`. Two of them are correlated, whatever their keys.
SPHERELAB_FN Vec2 even_point(uint32 key, uint32 sample) {
  return {fraction_of(key + sample * 0xc13fa9a9U), fraction_of((key << 16) + sample * 0x91e10da5U)};
}

class Random : public Sampler {
 public:
  using Sampler::Sampler;
  Random() = default;
  SPHERELAB_FN Random(const Sampler& sampler) : Sampler(sampler) {}

  SPHERELAB_FN float uniform(Draw draw, uint32 bounce) const { return get_1d(draw, bounce); }
  SPHERELAB_FN float stratified() const { return get_1d(Draw::kLobe, 0); }
  SPHERELAB_FN Vec2 in_square(Draw draw, uint32 bounce) const { return get_2d(draw, bounce); }
  SPHERELAB_FN Vec2 evenly_in_square(Draw draw) const { return get_2d(draw, 0); }
};

}  // namespace spherelab::kernel
