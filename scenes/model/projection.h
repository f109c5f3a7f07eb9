#pragma once

#include "scenes/model/settings.h"

namespace spherelab {

/// tan(degrees), for 0 <= degrees < 90. Summed here because maths libraries differ in the last bit.
double tangent_of_degrees(double degrees);

/// `vector`, turned anticlockwise about `axis`, for 0 <= degrees < 360.
Vec3d turned(Vec3d vector, Vec3d axis, double degrees);

/// Unit vectors of a view.
struct ViewAxes {
  Vec3d forward, right, up;
};

/// When `up` is parallel to `forward`, another axis stands in for it.
ViewAxes view_axes(Vec3d forward, Vec3d up);

/// The kernel's form of the camera of completed settings.
kernel::Camera project(const Settings& settings);

}  // namespace spherelab
