#pragma once

#include "kernels/math/vec3.h"

namespace spherelab::kernel {

struct Box {
  Vec3 low, high;
};

SPHERELAB_FN Box merged(const Box& a, const Box& b) {
  return {native_min(a.low, b.low), native_max(a.high, b.high)};
}

/// What the two share, which is inside out if they do not overlap.
SPHERELAB_FN Box clipped(const Box& a, const Box& b) {
  return {native_max(a.low, b.low), native_min(a.high, b.high)};
}

SPHERELAB_FN bool overlap(const Box& a, const Box& b) {
  return native_max(native_max(a.low - b.high, b.low - a.high)) <= 0;
}

SPHERELAB_FN bool contains(const Box& outer, const Box& inner) {
  return native_max(native_max(outer.low - inner.low, inner.high - outer.high)) <= 0;
}

}  // namespace spherelab::kernel
