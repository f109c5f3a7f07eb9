#pragma once

#include "kernels/steps/horizon_steps.h"
#include "kernels/steps/layer_steps.h"
#include "kernels/steps/trace_ray.h"
#include "kernels/trace/geometry.h"

// The bodies of the steps that trace rays. Only the code that runs steps includes them.

namespace spherelab::kernel {

/// It gives up, so that no scene makes probing slow.
struct ProbeQuery : Query<Search::kNearest> {
  static constexpr uint32 kMostTests = 256;

  SPHERELAB_FN bool is_answered() const { return tests > kMostTests; }
};

SPHERELAB_FN void ProbeDepths::operator()(Share share) const {
  uint64 own_tests = 0;
  for (const uint32 i : share) {
    const Vec2 position{static_cast<float>(i % probes.across << probes.shift),
                        static_cast<float>(i / probes.across << probes.shift)};
    const Ray ray = camera_ray(camera, position, Sampler(i, 0));
    Hit hit{kFar, kNoSphere};
    uint32 count = 0;
    search_index(geometry, geometry.index_kind,
                 ProbeQuery{{geometry.spheres, ray, kNoSphere, hit, count, geometry.capsules}});
    depths[i] = hit.distance;
    own_tests += count;
  }
  add_to_total(tests, own_tests);
}

SPHERELAB_FN void TraceRay::operator()(Share share) const {
  for (const uint32 i : share) {
    uint32 tests = 0;
    hit[i] = find_hit<Search::kNearest>(geometry, geometry.index_kind, ray,
                                        {kFar, kNoSphere, kEverySlot}, tests);
  }
}

}  // namespace spherelab::kernel
