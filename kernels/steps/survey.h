#pragma once

#include "kernels/math/hash.h"
#include "kernels/steps/member.h"
#include "kernels/steps/share.h"
#include "kernels/traits.h"

// The steps that look over a scene's spheres before a grid or a tree is built.

namespace spherelab::kernel {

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

/// Takes one sphere from each of `size` equal runs, at random so that no period fools it, and also
/// the sphere that follows each.
struct TakeSample {
  const Sphere* spheres;
  uint32 count, size;
  Member* sample;  ///< The first `size`, and then their followers.

  SPHERELAB_FN void operator()(Share share) const {
    for (const uint32 i : share) {
      const auto index =
          static_cast<uint32>(uint64{i} * count / size) + scramble(i) % (count / size);
      const uint32 next = (index + 1) % count;
      sample[i] = member_of(load(spheres + index), index);
      sample[size + i] = member_of(load(spheres + next), next);
    }
  }
};

/// The part of space that a grid may cover.
struct Reach {
  Vec3 reference;
  Box box;  ///< Relative to `reference`.

  SPHERELAB_FN bool touches(const Member& member) const {
    return overlap(box, member.bounds(reference));
  }

  /// Whether some or all of it is outside.
  SPHERELAB_FN bool is_stray(const Member& member) const {
    return !contains(box, member.bounds(reference));
  }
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
  Greatest high[3], minus_low[3];  ///< Of the boxes of the bulk that touch the reach.
  Greatest size;                   ///< Within the bulk.
  uint32 stray_count, loose_count;
  Member loose[kMaxLooseSpheres];  ///< In no order.

  SPHERELAB_FN Box bounds() const {
    return {-Vec3{minus_low[0].value(), minus_low[1].value(), minus_low[2].value()},
            {high[0].value(), high[1].value(), high[2].value()}};
  }
};

struct TakeSurvey {
  Bulk bulk;
  Reach reach;
  Survey* survey;

  SPHERELAB_FN void operator()(Share share) const {
    Box all{splat(kLargestFloat), splat(-kLargestFloat)};
    float size = 0;
    uint32 strays = 0;
    for (const uint32 i : share) {
      const Member member = bulk[i];
      if (!bulk.holds(member)) {
        survey->loose[atomic_add(&survey->loose_count, 1U) % kMaxLooseSpheres] = member;
        continue;
      }
      size = native_max(size, member.size);
      if (reach.touches(member)) all = merged(all, member.bounds(reach.reference));
      if (reach.is_stray(member)) ++strays;
    }
    const float highs[]{all.high.x, all.high.y, all.high.z};
    const float lows[]{all.low.x, all.low.y, all.low.z};
    for (uint32 axis = 0; axis < 3; ++axis) {
      survey->high[axis].offer(highs[axis]);
      survey->minus_low[axis].offer(-lows[axis]);
    }
    survey->size.offer(size);
    if (strays > 0) atomic_add(&survey->stray_count, strays);
  }
};

}  // namespace spherelab::kernel
