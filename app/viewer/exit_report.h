#pragma once

#include <string>

#include "app/viewer/model.h"

namespace spherelab {

/// What `view --json` prints.
std::string exit_report(const ViewerModel& model);

}  // namespace spherelab
