#pragma once

#include "kernels/math/hash.h"
#include "kernels/math/sobol.h"
#include "kernels/math/vec3.h"

namespace spherelab::kernel {

/// What a random number decides. Each bounce of each sample has one point for each purpose.
enum class Draw : uint32 { kLens, kScatter, kRoulette, kLightChoice, kLightPoint, kLobe, kCount };

/// The random numbers of one sample of one pixel. They are addressed by bounce and purpose. There
/// is no stream to advance, so neither the schedule nor a compiler's order of evaluation can change
/// them.
///
/// Over a pixel's samples, each draw of the first bounces runs through a Sobol sequence of its own.
/// Its digits are flipped by a hash of the pixel, which keeps it even and makes every number
/// uniform. Later bounces get plain hashes.
class Sampler {
 public:
  SPHERELAB_FN static uint32 pixel_key(uint32 x, uint32 y, uint32 seed) {
    return scramble(scramble(seed + kGolden) ^ (y << 16 | x));
  }

  Sampler() = default;
  SPHERELAB_FN Sampler(uint32 pixel_key, uint32 sample) : key_(pixel_key), sample_(sample) {}

  /// In [0, 1).
  SPHERELAB_FN float get_1d(Draw draw, uint32 bounce) const {
    return fraction_of(bits(draw, bounce));
  }

  /// Strictly inside the unit square: the centre of a cell of a 65536 x 65536 grid.
  SPHERELAB_FN Vec2 get_2d(Draw draw, uint32 bounce) const { return point_of(bits(draw, bounce)); }

  /// Where in its pixel the sample is.
  SPHERELAB_FN Vec2 get_pixel_2d() const {
    return point_of(sobol_point(0, sample_) ^ (key_ + (sample_ >> kSobolBits) * kGolden));
  }

  SPHERELAB_FN uint32 bits(Draw draw, uint32 bounce) const {
    const uint32 sequence = 1 + bounce * kDraws + static_cast<uint32>(draw);
    const bool is_even = bounce < kEvenBounces;
    const uint32 run = is_even ? sample_ >> kSobolBits : sample_;
    const uint32 flips = scramble((key_ + run * kGolden) ^ sequence * 0x632be5abU);
    return is_even ? sobol_point(sequence, sample_) ^ flips : flips;
  }

 private:
  static constexpr uint32 kGolden = 0x9e3779b9;
  static constexpr uint32 kDraws = static_cast<uint32>(Draw::kCount);
  static constexpr uint32 kEvenBounces = (kSobolSequences - 1) / kDraws;

  SPHERELAB_FN static Vec2 point_of(uint32 both) {
    return {fraction_of((both & 0xffff0000U) | 0x8000U), fraction_of(both << 16 | 0x8000U)};
  }

  uint32 key_;
  uint32 sample_;
};

}  // namespace spherelab::kernel
