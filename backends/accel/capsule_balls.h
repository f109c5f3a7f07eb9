#pragma once

#include <vector>

#include "kernels/trace/capsule.h"
#include "scenes/model/scene.h"

namespace spherelab {

/// A scene's capsules as kernel::Capsules has them. Each list has an entry for every ball.
struct CapsuleBalls {
  std::vector<Sphere> balls;
  std::vector<kernel::TracedCapsule> capsules;
};

CapsuleBalls capsule_balls_of(const Scene& scene);

}  // namespace spherelab
