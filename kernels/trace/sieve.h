#pragma once

#include "kernels/trace/sphere.h"

// A CPU's vector units rule out eight spheres at once. The few that are left take the usual test,
// so the vectors' width and rounding cannot reach a pixel. Packets of rays would gain under 5%.

#ifndef __CUDACC__

namespace spherelab::kernel {

constexpr uint32 kSieveWidth = 8;

/// A bit for each of the first `count` spheres of `list` that the ray may hit within `limit`.
/// `count` is from 1 to kSieveWidth.
inline uint32 sieve(const Sphere* spheres, const uint32* list, uint32 count, const Ray& ray,
                    float limit) {
  using Four [[gnu::vector_size(16), gnu::may_alias]] = float;
  using Floats [[gnu::vector_size(32)]] = float;
  using Flags [[gnu::vector_size(32)]] = int32;

  // Lanes past the end repeat the last sphere. Then the 4x4 matrix in each half is transposed.
  Floats rows[4];
  for (uint32 i = 0; i < 4; ++i) {
    const Four low = *reinterpret_cast<const Four*>(spheres + list[min(i, count - 1)]);
    const Four high = *reinterpret_cast<const Four*>(spheres + list[min(i + 4, count - 1)]);
    rows[i] = __builtin_shufflevector(low, high, 0, 1, 2, 3, 4, 5, 6, 7);
  }
  const Floats xy01 = __builtin_shufflevector(rows[0], rows[1], 0, 8, 1, 9, 4, 12, 5, 13);
  const Floats xy23 = __builtin_shufflevector(rows[2], rows[3], 0, 8, 1, 9, 4, 12, 5, 13);
  const Floats zr01 = __builtin_shufflevector(rows[0], rows[1], 2, 10, 3, 11, 6, 14, 7, 15);
  const Floats zr23 = __builtin_shufflevector(rows[2], rows[3], 2, 10, 3, 11, 6, 14, 7, 15);
  Floats x = __builtin_shufflevector(xy01, xy23, 0, 1, 8, 9, 4, 5, 12, 13);
  Floats y = __builtin_shufflevector(xy01, xy23, 2, 3, 10, 11, 6, 7, 14, 15);
  Floats z = __builtin_shufflevector(zr01, zr23, 0, 1, 8, 9, 4, 5, 12, 13);
  const Floats radius = __builtin_shufflevector(zr01, zr23, 2, 3, 10, 11, 6, 7, 14, 15);

  x = (x - ray.origin.anchor.x) - ray.origin.offset.x;
  y = (y - ray.origin.anchor.y) - ray.origin.offset.y;
  z = (z - ray.origin.anchor.z) - ray.origin.offset.z;
  const Floats along = x * ray.direction.x + y * ray.direction.y + z * ray.direction.z;

  // Each centre is measured from the nearest point of the ray's segment.
  Floats nearest = along > 0 ? along : 0;
  nearest = nearest < limit ? nearest : limit;
  x -= nearest * ray.direction.x;
  y -= nearest * ray.direction.y;
  z -= nearest * ray.direction.z;
  const Floats size = radius > 0 ? radius : -radius;
  const Floats reach = size + kRoundingMargin * (size + nearest);
  Flags bits = (x * x + y * y + z * z <= reach * reach) & Flags{1, 2, 4, 8, 16, 32, 64, 128};
  bits |= __builtin_shufflevector(bits, bits, 4, 5, 6, 7, 0, 1, 2, 3);
  bits |= __builtin_shufflevector(bits, bits, 2, 3, 0, 1, 6, 7, 4, 5);
  return static_cast<uint32>(bits[0] | bits[1]) & ((1U << count) - 1);
}

}  // namespace spherelab::kernel

#endif
