#pragma once

#include <string>

#include "app/inspect/load_check.h"

namespace spherelab {

/// What `inspect` found.
struct Inspection {
  std::string file;
  DeviceCode code;
  Platform platform;
  LoadVerdict verdict;
};

/// A summary, of about the same length for any file.
std::string inspection_text(const Inspection& inspection);

/// Every image and kernel.
std::string inspection_json(const Inspection& inspection);

}  // namespace spherelab
