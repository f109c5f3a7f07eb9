#pragma once

#include <functional>

#include "instruments/bench/scene_bench.h"
#include "support/image/metrics.h"

namespace spherelab {

struct TunePlan {
  Tolerance tolerance{};
  /// As --sweep has them. Each is a stage, in place of any usual one for that option.
  std::vector<std::string> sweeps = {};
  /// Asked of each variant that builds, before it runs in this process.
  std::function<std::optional<std::string>(const NamedVariant&)> fault_of = {};
  std::function<void(const std::string&)> on_stage = {};
};

/// Searches, from each of the resolved `starts`, for the fastest variant that keeps the picture of
/// the first. It changes one kind of option at a time, and keeps a change that is measurably
/// faster. The reference and the winners are then timed afresh, as rows of `report`, and those
/// times decide. Throws if the reference does not work, or if there is no option to try.
void tune_scene(const Registry& registry, const std::string& name, const Scene& scene,
                std::span<const NamedVariant> starts, const BenchPlan& plan, const TunePlan& tune,
                BenchReport& report);

}  // namespace spherelab
