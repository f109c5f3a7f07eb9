#pragma once

#include <span>
#include <string>

#include "backends/registry/registry.h"
#include "instruments/bench/measure.h"
#include "instruments/bench/report.h"
#include "scenes/model/scene.h"

namespace spherelab {

struct BenchPlan {
  Effort effort;

  /// Stops after each variant's first frame, and takes the kernel caches as it finds them.
  bool startup_only = false;

  /// Empties a GPU's L2 cache before each timed frame.
  bool flush_l2 = false;

  std::function<ClockReader(const DeviceInfo&)> open_clock = nvml_clock;
};

/// Adds the rows of one completed scene to `report`. A variant that fails gets a row that says so.
void bench_scene(const Registry& registry, const std::string& name, Scene scene,
                 std::span<const NamedVariant> variants, const BenchPlan& plan,
                 BenchReport& report);

}  // namespace spherelab
