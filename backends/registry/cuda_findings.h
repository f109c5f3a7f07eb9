#pragma once

#include <functional>
#include <vector>

#include "backends/device/cuda/driver.h"
#include "support/errors.h"

namespace spherelab {

/// The driver, then each GPU. It makes no context.
std::vector<Finding> check_driver(const std::function<Driver()>& load);

std::vector<Finding> check_toolkit();

}  // namespace spherelab
