#pragma once

#include <string>

#include "instruments/bench/report.h"

namespace spherelab {

std::string bench_as_text(const BenchReport& report);
std::string bench_as_markdown(const BenchReport& report);

/// The form that `read_baseline` reads.
std::string bench_as_json(const BenchReport& report);

/// A line for each result, with the JSON's values as columns.
std::string bench_as_csv(const BenchReport& report);

}  // namespace spherelab
