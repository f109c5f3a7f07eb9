#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <vector>

#include "backends/variant.h"

namespace spherelab {

struct GpuOptions {
  int ordinal = 0;                     ///< CUDA's.
  bool wraps_around = false;           ///< An ordinal past the last GPU begins again at the first.
  std::optional<double> timeout = {};  ///< In seconds, for one launch.
  std::uint32_t stack_bytes = 8192;    ///< For each thread of a kernel that may recurse.
};

struct MachineOptions {
  GpuOptions gpu = {};

  /// Where compiled kernels are kept; nowhere when absent.
  std::optional<std::filesystem::path> cache_folder = {};

  std::vector<std::filesystem::path> plugins = {};

  /// Its file is for every variant that names none, and its macros and folders for all that have
  /// one.
  UserCode user = {};
  bool lineinfo = false;  ///< For every variant.
};

}  // namespace spherelab
