#pragma once

#include "kernels/math/scalar.h"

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

}  // namespace spherelab::kernel
