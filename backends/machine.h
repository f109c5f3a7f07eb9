#pragma once

#include <filesystem>
#include <optional>
#include <vector>

#include "backends/compile/variant.h"
#include "backends/device/device.h"

namespace spherelab {

struct MachineOptions {
  GpuOptions gpu = {};

  /// Where compiled kernels are kept; nowhere when absent.
  std::optional<std::filesystem::path> cache_folder = {};

  std::vector<std::filesystem::path> plugins = {};

  /// Its files are for every variant that names none of their kind, and its macros and folders for
  /// all that have a kernel or shader.
  UserCode user = {};
  bool lineinfo = false;  ///< For every variant.
};

}  // namespace spherelab
