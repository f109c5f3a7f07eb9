#pragma once

#include <vector>

#include "scenes/model/settings.h"

// For a camera that has an eye and a target.

namespace spherelab {

/// Turns the scene under the mouse: `right` and `down` are in radians. It stops short of the poles.
void orbit(Camera& camera, double right, double down);

/// Moves the eye onto a coordinate axis through the target, with another of them up.
void look_from(Camera& camera, Vec3d axis);

/// Drags the scene by these shares of the picture's height.
void pan(Camera& camera, double right, double down);

/// Multiplies the distance to the target. What is in focus stays so.
void dolly(Camera& camera, double factor);

/// Points around a sphere's outline, in shares of the picture from its top left. Empty if the
/// sphere is not wholly in front of the eye.
std::vector<kernel::Vec2> outline_of(const kernel::Sphere& sphere, const Settings& settings);

}  // namespace spherelab
