#pragma once

#include <string>
#include <vector>

#include "app/bench/report.h"

namespace spherelab {

/// Starts this program afresh on the row's scene and variant, with its own kernel cache and the
/// driver's switched off, and sets the row's cold figures. `machine_flags` are passed on.
void measure_cold_start(BenchRow& row, const std::vector<std::string>& machine_flags);

}  // namespace spherelab
