#pragma once

#include <variant>

#include "kernels/post/develop.h"
#include "kernels/steps/grid_steps.h"
#include "kernels/steps/move_spheres.h"
#include "kernels/steps/tree_steps.h"

namespace spherelab {

/// Every step that a device can run. kernels/steps/share.h says what a step is.
using Step =
    std::variant<kernel::Clear, kernel::CountOctaves, kernel::TakeSurvey, kernel::MeasureFootprints,
                 kernel::CountEntries, kernel::MeasureOccupancy, kernel::FillEntries,
                 kernel::MergeTwins, kernel::ListMembers, kernel::MarkLeaves, kernel::GatherLeaves,
                 kernel::JoinLeaves, kernel::FindWildCenter, kernel::MoveSpheres, kernel::Develop>;

}  // namespace spherelab
