#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "instruments/bench/report.h"

namespace spherelab {

/// An earlier report, as far as comparing with it needs.
struct Baseline {
  struct Row {
    std::string scene, backend;
    std::string settings, hash;  ///< Empty where the report does not say.
    Spread kernel_ms;
    std::optional<std::string> macros = {};  ///< Likewise absent.
    bool flush_l2 = false;
  };

  std::string device;
  std::vector<Row> rows;  ///< Without those that failed.
  std::optional<int> threads = {};
};

/// Throws an InputError that names the file and what is wrong with it.
Baseline read_baseline(const std::filesystem::path& path);

/// Gives each row what the baseline has of the same work, and adds warnings to `report`.
void compare_with(const Baseline& baseline, BenchReport& report);

}  // namespace spherelab
