#pragma once

#include <optional>
#include <string>
#include <vector>

#include "app/inspect/device_code.h"
#include "backends/registry/platform.h"

namespace spherelab {

struct LoadVerdict {
  std::optional<bool> loads;  ///< Empty if there is no device code, or no GPU to go by.
  std::string reason;
  std::string remedy = {};
  std::optional<int> oldest_driver = {};  ///< As a version of CUDA, if a new enough one would do.
  std::vector<std::string> warnings = {};
};

/// Whether all of its kernels will load.
LoadVerdict check_loading(const DeviceCode& code, const Platform& platform);

}  // namespace spherelab
