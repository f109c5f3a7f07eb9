#pragma once

#include <memory>

#include "backends/device/device.h"

namespace spherelab {

/// The processor and its memory.
std::shared_ptr<Device> host_device();

/// On the calling thread, with the instructions that this processor has.
void run_on_host(const Step& step, kernel::Share share);

}  // namespace spherelab
