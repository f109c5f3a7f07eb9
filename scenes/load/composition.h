#pragma once

#include <span>

#include "scenes/load/hull.h"
#include "scenes/model/projection.h"
#include "scenes/model/scene.h"

namespace spherelab {

/// What may be chosen besides the camera's distance.
enum class Centering {
  kNone,
  kOnAxis,  ///< The target is in the middle from left to right, for a camera that goes round it.
  kFree,
};

struct Composition {
  double distance;          ///< From the eye to the target.
  double shift_x, shift_y;  ///< As Camera has them.
};

/// The nearest camera that shows all the `balls` from each of `views`, with a margin, in the middle
/// of the room that the scene's annotations leave. The scene's camera has its target.
Composition compose(const Scene& scene, const Balls& balls, std::span<const ViewAxes> views,
                    Centering centering);

}  // namespace spherelab
