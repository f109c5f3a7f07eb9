#pragma once

#include <functional>
#include <vector>

#include "scenes/model/vec3d.h"

namespace spherelab {

struct Ball {
  Vec3d center;
  double radius;
};

/// Calls its argument for each of some balls.
using Balls = std::function<void(const std::function<void(Vec3d center, double radius)>&)>;

/// It refers to the list.
Balls balls_in(const std::vector<Ball>& list);

/// All of a few balls. Of many, some thousands that have nearly the same outline from every side.
std::vector<Ball> hull_of(const Balls& balls);

}  // namespace spherelab
