#pragma once

#include "scenes/model/settings.h"

namespace spherelab {

/// tan(degrees), for 0 <= degrees < 90. Summed here because maths libraries differ in the last bit.
double tangent_of_degrees(double degrees);

/// The angle of (x, y) from the x axis, from -180 to 180; likewise with no maths library.
double degrees_of_direction(double x, double y);

/// `vector`, turned anticlockwise about `axis`.
Vec3d turned(Vec3d vector, Vec3d axis, double degrees);

/// Unit vectors of a view.
struct ViewAxes {
  Vec3d forward, right, up;
};

/// When `up` is parallel to `forward`, another axis stands in for it.
ViewAxes view_axes(Vec3d forward, Vec3d up);

/// The tangent of half the vertical field of view, after the zoom.
double half_view_slope(const Camera& camera);

/// In the scene's lengths, at the depth of the target of completed settings.
double pixel_size_at_target(const Settings& settings);

/// A camera with no zoom or shift that gives the same picture, but for rounding.
Camera plain_camera(const Settings& settings);

/// The kernel's form of the camera of completed settings.
kernel::Camera project(const Settings& settings);

}  // namespace spherelab
