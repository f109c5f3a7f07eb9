#pragma once

#include "kernels/trace/loose.h"
#include "kernels/trace/search.h"

namespace spherelab::kernel {

SPHERELAB_FN uint32 index_in(const LooseSpheres& loose, uint32 slot) {
  constexpr Traits kKnown = compiled_traits();
  return kKnown.is_tiny ? kKnown.indices[slot] : loose.indices[slot];
}

template <Search kSearch>
SPHERELAB_FN void test_ordinary(const LooseSpheres& loose, uint32 slot,
                                const Query<kSearch>& query) {
  constexpr Traits kKnown = compiled_traits();
  const Approach line =
      approach(kKnown.is_tiny ? kKnown.spheres[slot] : loose.spheres[slot], query.ray);
  query.weigh(line, line.crosses(), index_in(loose, slot));
}

template <Search kSearch>
SPHERELAB_FN void test_huge(const LooseSpheres& loose, uint32 slot, const Query<kSearch>& query) {
  const HugeApproach line = approach(
      loose.from_pivot[slot], -vector_to(loose.pivot, query.ray.origin), query.ray.direction);
  query.weigh(line, line.crosses(), index_in(loose, slot));
}

/// Has code for each of `kSlots`, with what is known of its sphere compiled in.
template <LooseSet kSlots, Search kSearch>
SPHERELAB_FN void test_unrolled(const LooseSpheres& loose, LooseSet candidates,
                                const Query<kSearch>& query) {
  SPHERELAB_UNROLL
  for (uint32 slot = 0; slot != compiled_traits().loose_count; ++slot) {
    if ((kSlots & candidates & 1U << slot) == 0) continue;
    const bool is_giant = (compiled_traits().giants & 1U << slot) != 0;
    // Most shadow rays start on the floor.
    if (is_giant && kSearch != Search::kNearest && index_in(loose, slot) == query.ray.from)
      continue;
    if (is_giant && (loose.huge & 1U << slot) != 0) {
      test_huge(loose, slot, query);
    } else {
      test_ordinary(loose, slot, query);
    }
  }
}

template <Search kSearch>
SPHERELAB_FN void search_loose(const LooseSpheres& loose, LooseSet candidates,
                               const Query<kSearch>& query) {
  // Beside an index, the code for many would crowd the instruction cache.
  constexpr Traits kKnown = compiled_traits();
  if constexpr (kIsSpecialized && !may_have(Feature::kVeils) &&
                (kKnown.is_tiny || kKnown.loose_count <= 4)) {
    constexpr LooseSet kOthers = ((1U << kKnown.loose_count) - 1) & ~kKnown.giants;
    if ((candidates & kOthers) != 0) test_unrolled<kOthers>(loose, candidates, query);
    test_unrolled<kKnown.giants>(loose, candidates, query);
  } else {
    SPHERELAB_NO_UNROLL
    for (LooseSet left = candidates & loose.ordinary; left != 0;)
      test_ordinary(loose, take_one(left), query);
    SPHERELAB_NO_UNROLL
    for (LooseSet left = candidates & loose.huge; left != 0;)
      test_huge(loose, take_one(left), query);
  }
}

}  // namespace spherelab::kernel
