#pragma once

#include "backends/device/step.h"

namespace spherelab {

/// On the calling thread, with the instructions that this processor has.
void run_on_host(const Step& step, kernel::Share share);

}  // namespace spherelab
