#pragma once

#include <span>
#include <string>
#include <vector>

#include "backends/registry/registry.h"
#include "instruments/bench/report.h"
#include "scenes/model/scene.h"

// First frames in a new process of this program, which gets the `machine_flags`.

namespace spherelab {

/// Sets the row's cold figures, with the kernel cache and the driver's switched off.
void measure_cold_start(BenchRow& row, const std::vector<std::string>& machine_flags);

/// How a variant with a user's code or a plugin's faults, times out or crashes, if it does.
std::optional<std::string> fault_of(const Registry& registry, const NamedVariant& named,
                                    const std::string& name, const Scene& scene,
                                    const std::vector<std::string>& machine_flags);

/// A fault ruins CUDA for its whole process, and with it every variant still to come. So where
/// there are several, those with a user's code or a plugin's are tried apart first, and barred
/// from `registry` if they fault, time out or crash.
void audition(Registry& registry, std::span<const NamedVariant> variants, const std::string& name,
              const Scene& scene, const std::vector<std::string>& machine_flags);

}  // namespace spherelab
