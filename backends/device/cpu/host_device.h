#pragma once

#include <memory>

#include "backends/device/device.h"

namespace spherelab {

/// The processor and its memory.
std::shared_ptr<Device> host_device();

}  // namespace spherelab
