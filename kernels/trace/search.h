#pragma once

#include "kernels/trace/capsule.h"
#include "kernels/trace/sieve.h"
#include "kernels/traits.h"

// What every search has in common.

namespace spherelab::kernel {

enum class Search {
  kNearest,
  kAny,
  kNearEnough,  ///< Any hit within Query::enough, or else the nearest.
};

/// A CPU has lanes for several spheres. A GPU waits no longer for several than for one, which pays
/// unless they are in its cache, and pays less where the first hit ends the search.
SPHERELAB_FN constexpr uint32 tests_at_once([[maybe_unused]] Search search) {
#ifdef __CUDACC__
  if (!may_have(Feature::kCrowd)) return 1;
  // A build that is not specialised serves small scenes too.
  return kIsSpecialized && search == Search::kNearest ? 3 : 2;
#else
  return kSieveWidth;
#endif
}

/// A ray's origin as one vector, and how far that may be from where the sphere test has it.
struct BlurredOrigin {
  Vec3 position;
  float blur;
};

SPHERELAB_FN BlurredOrigin origin_from(Vec3 reference, const Ray& ray) {
  const Vec3 anchor = ray.origin.anchor - reference;
  return {anchor + ray.origin.offset,
          kRoundingMargin * (sum_of_magnitudes(anchor) + sum_of_magnitudes(ray.origin.offset))};
}

/// `direction` with no zero in it. Its reciprocals stay finite, and so never make a NaN.
SPHERELAB_FN Vec3 off_axis(Vec3 direction) {
  const Vec3 size = native_max(abs(direction), splat(0x1p-64f));
  return {copysign(size.x, direction.x), copysign(size.y, direction.y),
          copysign(size.z, direction.z)};
}

SPHERELAB_FN Vec3 reciprocal(Vec3 a) { return {1.0f / a.x, 1.0f / a.y, 1.0f / a.z}; }

/// One ray's search, and its best answer so far. It is all that a grid, a tree or a tile knows of
/// what it holds: they hand it indices to test.
template <Search kSearch>
struct Query {
  const Sphere* spheres;
  const Ray& ray;
  uint32 ignored;  ///< The light that a shadow ray goes to, or kNoSphere.
  Hit& hit;
  uint32& tests;  ///< Counts cells, nodes and spheres. Where nobody reads it, it costs nothing.
  Capsules capsules = {};
  float enough = 0;

  static constexpr bool kFindsNearest = kSearch != Search::kAny;
  static constexpr bool kMayEndEarly = kSearch != Search::kNearest;
  static constexpr uint32 kTestsAtOnce = tests_at_once(kSearch);

  SPHERELAB_FN bool is_answered() const {
    return kMayEndEarly && hit.found() && (kSearch == Search::kAny || hit.distance <= enough);
  }

  SPHERELAB_FN void test(uint32 index) const {
    const Approach line = approach(load(spheres + index), ray);
    if (!capsules.have(index)) return weigh(line, line.may_hit(), index);
    ++tests;
    if (line.may_hit()) test_capsule(index);
  }

  /// For one whose ball the ray may hit.
  SPHERELAB_FN void test_capsule(uint32 ball) const {
    const TracedCapsule capsule = capsules[ball];
    if (capsule.index != ray.from) hit.consider(entry_distance(capsule, ray), capsule.index);
  }

  /// Tests `list[first]` and those after it, up to `end`.
  SPHERELAB_FN void test_list(const uint32* list, uint32 first, uint32 end) const {
    const uint32 tests_after = tests + (end - first);  // The same on every device.
    SPHERELAB_NO_UNROLL
    for (; first < end && !is_answered(); first += kTestsAtOnce) test_some(list, first, end);
    tests = tests_after;
  }

  /// The first kTestsAtOnce of those, of which there is at least one.
  SPHERELAB_FN void test_some(const uint32* list, uint32 first, uint32 end) const {
#ifdef __CUDACC__
    uint32 indices[kTestsAtOnce];
    Approach lines[kTestsAtOnce];
    bool may_hit = false;
    SPHERELAB_UNROLL
    for (uint32 i = 0; i < kTestsAtOnce; ++i) {
      indices[i] = load(list + (i == 0 ? first : min(first + i, end - 1)));
      lines[i] = approach(load(spheres + indices[i]), ray);
      may_hit |= both(lines[i].may_hit(), indices[i] != ray.from);
    }
    if (!may_hit) return;
    uint32 balls = 0;
    SPHERELAB_UNROLL
    for (uint32 i = 0; i < kTestsAtOnce; ++i) {
      const bool is_ball = capsules.have(indices[i]);
      weigh(lines[i], both(lines[i].may_hit(), !is_ball), indices[i]);
      if (both(is_ball, lines[i].may_hit()) && first + i < end) balls |= 1U << i;
    }
    SPHERELAB_NO_UNROLL
    while (balls != 0) test_capsule(load(list + (first + take_one(balls))));
#else
    uint32 left = sieve(spheres, list + first, min(end - first, kSieveWidth), ray, hit.distance);
    while (left != 0) test(list[first + take_one(left)]);
#endif
  }

  /// The sphere that the ray starts on is left to its chord.
  SPHERELAB_FN bool heeds(uint32 index) const {
    const bool can_ignore = kSearch == Search::kAny && may_have(Feature::kLights);
    return both(index != ray.from, !can_ignore || index != ignored);
  }

  template <class Line>
  SPHERELAB_FN void weigh(const Line& line, bool may_hit, uint32 index) const {
    ++tests;
    if (both(may_hit, heeds(index))) hit.consider(line.distance(), index);
  }
};

}  // namespace spherelab::kernel
