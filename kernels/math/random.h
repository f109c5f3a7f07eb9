#pragma once

#include "kernels/math/vec3.h"

namespace spherelab::kernel {

/// A bijection in which every input bit flips half the output bits.
/// The constants are those of Chris Wellons's "lowbias32".
SPHERELAB_FN uint32 scramble(uint32 x) {
  x = (x ^ (x >> 16)) * 0x7feb352dU;
  x = (x ^ (x >> 15)) * 0x846ca68bU;
  return x ^ (x >> 16);
}

/// Reads `bits` as a binary fraction in [0, 1).
SPHERELAB_FN float fraction_of(uint32 bits) {
  return float_from_bits(0x3f800000U | (bits >> 9)) - 1.0f;
}

/// Roberts's R2 sequence, shifted by a random `key`. Every prefix of it covers the unit square
/// evenly, so edges and soft shadows are smooth after few samples.
SPHERELAB_FN Vec2 even_point(uint32 key, uint32 sample) {
  return {fraction_of(key + sample * 0xc13fa9a9U), fraction_of((key << 16) + sample * 0x91e10da5U)};
}

/// What a random number decides. Each bounce of each sample has one number per purpose.
enum class Draw : uint32 { kLens, kScatter, kRoulette, kLightChoice, kLightPoint, kCount };

/// Random numbers addressed by pixel, sample, bounce and purpose. There is no stream to advance,
/// so neither the schedule nor a compiler's order of evaluation can change them.
class Random {
 public:
  SPHERELAB_FN static uint32 pixel_key(uint32 x, uint32 y, uint32 seed) {
    return scramble(scramble(seed + kGolden) ^ (y << 16 | x));
  }

  Random() = default;
  SPHERELAB_FN Random(uint32 pixel_key, uint32 sample)
      : key_(scramble(pixel_key) + sample * kGolden), sample_(sample) {}

  SPHERELAB_FN uint32 bits(Draw draw, uint32 bounce) const {
    const uint32 dimension = bounce * static_cast<uint32>(Draw::kCount) + static_cast<uint32>(draw);
    return scramble(key_ ^ (dimension + 1) * 0x632be5abU);
  }

  /// Uniform too, and evenly spread over any run of a pixel's samples. A sample has only one.
  SPHERELAB_FN float stratified() const { return fraction_of(key_); }

  SPHERELAB_FN float uniform(Draw draw, uint32 bounce) const {
    return fraction_of(bits(draw, bounce));
  }

  /// A point strictly inside the unit square: the centre of a cell of a 65536 x 65536 grid.
  SPHERELAB_FN Vec2 in_square(Draw draw, uint32 bounce) const {
    const uint32 both = bits(draw, bounce);
    return {fraction_of((both & 0xffff0000U) | 0x8000U), fraction_of(both << 16 | 0x8000U)};
  }

  /// Uniform too, and evenly spread over any run of a pixel's samples. It is for the first bounce.
  SPHERELAB_FN Vec2 evenly_in_square(Draw draw) const {
    return even_point(scramble(key_ - sample_ * kGolden + static_cast<uint32>(draw)), sample_);
  }

 private:
  static constexpr uint32 kGolden = 0x9e3779b9;

  uint32 key_;
  uint32 sample_;
};

}  // namespace spherelab::kernel
