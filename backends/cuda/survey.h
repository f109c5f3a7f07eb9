#pragma once

#include <functional>
#include <vector>

#include "backends/cuda/driver.h"
#include "backends/errors.h"

namespace spherelab {

/// The driver, then each GPU. It makes no context.
std::vector<Finding> survey_driver(const std::function<Driver()>& load);

std::vector<Finding> survey_toolkit();

}  // namespace spherelab
