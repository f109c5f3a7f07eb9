#pragma once

#include <variant>

#include "kernels/post/develop.h"
#include "kernels/steps/blend.h"
#include "kernels/steps/grid_steps.h"
#include "kernels/steps/horizon_steps.h"
#include "kernels/steps/import_picture.h"
#include "kernels/steps/move_spheres.h"
#include "kernels/steps/noise_steps.h"
#include "kernels/steps/tile_steps.h"
#include "kernels/steps/trace_layers.h"
#include "kernels/steps/trace_ray.h"
#include "kernels/steps/tree_steps.h"

namespace spherelab {

/// Every step that a device can run. kernels/steps/share.h says what a step is.
using Step =
    std::variant<kernel::Clear, kernel::CountOctaves, kernel::TakeSample, kernel::TakeSurvey,
                 // A grid:
                 kernel::KeyByBlock, kernel::GatherByIndex, kernel::ListLarge, kernel::TakeCensus,
                 kernel::ChooseResolutions, kernel::SpreadDistances, kernel::FillBlocks,
                 kernel::CountEntries, kernel::MeasureLists, kernel::FillEntries,
                 kernel::MergeTwins,
                 // A tree:
                 kernel::ListMembers, kernel::MarkFirstTwins, kernel::GatherMembers,
                 kernel::MarkLeaves, kernel::FillLeaves, kernel::JoinLeaves,
                 // Tiles:
                 kernel::ProbeDepths, kernel::FindHorizons, kernel::CountListedTests,
                 kernel::ProjectMembers, kernel::ListEntries, kernel::FindTileStarts,
                 // Adaptive sampling:
                 kernel::EstimateErrors, kernel::AverageOverPatches, kernel::FinishCleanPixels,
                 // Others:
                 kernel::FindWildCenter, kernel::MoveSpheres, kernel::TraceRay, kernel::TraceLayers,
                 kernel::ImportPicture, kernel::Blend, kernel::Develop>;

}  // namespace spherelab
