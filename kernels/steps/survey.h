#pragma once

#include "kernels/steps/share.h"
#include "kernels/traits.h"

// The steps that look over a scene's spheres before a grid or a tree is built.

namespace spherelab::kernel {

/// A sphere's surface and its index in the scene.
struct Member {
  Vec3 center;
  float size;  ///< The radius without its sign.
  uint32 index;
};

SPHERELAB_FN Member member_of(const Sphere& sphere, uint32 index) {
  return {sphere.center, abs(sphere.radius), index};
}

/// A later twin loses every tie, so all it could do is shadow the rays that leave the first.
SPHERELAB_FN bool are_twins(const Member& a, const Member& b) {
  return a.center.x == b.center.x && a.center.y == b.center.y && a.center.z == b.center.z &&
         a.size == b.size;
}

constexpr uint32 kOctaves = 256;

SPHERELAB_FN uint32 octave_of(float x) { return bits_of(abs(x)) >> 23; }

/// Counts the radii in each octave, but only far enough to tell a few from many.
struct CountOctaves {
  const Sphere* spheres;
  uint32* counts;

  SPHERELAB_FN void operator()(Share share) const {
    // Most scenes have few octaves, so remembering two crowded ones spares most of the looking.
    uint32 crowded = kOctaves;
    uint32 also_crowded = kOctaves;
    for (const uint32 i : share) {
      const uint32 octave = octave_of(load(spheres + i).radius);
      if (octave == crowded || octave == also_crowded) continue;
      if (atomic_peek(counts + octave) <= kMaxLooseSpheres) {
        atomic_add(counts + octave, 1U);
      } else {
        also_crowded = crowded;
        crowded = octave;
      }
    }
  }
};

/// The spheres for a grid or a tree: those below a size. The others are loose.
struct Bulk {
  const Sphere* spheres;
  uint32 count;  ///< Of all spheres.
  float loose_size;

  SPHERELAB_FN Member operator[](uint32 index) const {
    return member_of(load(spheres + index), index);
  }
  SPHERELAB_FN bool holds(const Member& member) const { return member.size < loose_size; }
};

/// The greatest of some floats, kept as bits that are ordered as the floats are. It starts as zero.
struct Greatest {
  uint32 rank;

  SPHERELAB_FN void offer(float x) {
    const uint32 bits = bits_of(x);
    atomic_raise(&rank, bits >> 31 != 0 ? ~bits : bits | 1U << 31);
  }

  SPHERELAB_FN float value() const {
    return float_from_bits(rank >> 31 != 0 ? rank ^ 1U << 31 : ~rank);
  }
};

struct Survey {
  Greatest high[3], minus_low[3];  ///< Of the bulk's centres.
  Greatest size;                   ///< Within the bulk.
  uint32 loose_count;
  Member loose[kMaxLooseSpheres];  ///< In no order.
};

struct TakeSurvey {
  Bulk bulk;
  Survey* survey;

  SPHERELAB_FN void operator()(Share share) const {
    Vec3 low = splat(kLargestFloat);
    Vec3 high = -low;
    float size = 0;
    for (const uint32 i : share) {
      const Member member = bulk[i];
      if (bulk.holds(member)) {
        low = native_min(low, member.center);
        high = native_max(high, member.center);
        size = native_max(size, member.size);
      } else {
        survey->loose[atomic_add(&survey->loose_count, 1U) % kMaxLooseSpheres] = member;
      }
    }
    const float highs[]{high.x, high.y, high.z};
    const float lows[]{low.x, low.y, low.z};
    for (uint32 axis = 0; axis < 3; ++axis) {
      survey->high[axis].offer(highs[axis]);
      survey->minus_low[axis].offer(-lows[axis]);
    }
    survey->size.offer(size);
  }
};

}  // namespace spherelab::kernel
