#pragma once

#include "kernels/math/glsl.h"
#include "kernels/shader.h"

// The functions that a shader may use or replace. backends/compile/shader_prelude.cpp lists the
// names that it gets from here.

namespace spherelab::glsl {

/// A conversion, as Any is.
struct Start {
  SPHERELAB_FN Start(const SurfacePoint& from) : point(from) {}
  const SurfacePoint& point;
};

/// What a ray from that surface hits next. It goes through the surface if `direction`, of any
/// length, points behind it. With no direction, or from a miss, it is a miss that has no light.
template <class = void>
SPHERELAB_FN SurfacePoint trace(Start from, Any<3> direction) {
  return from.point.next_towards(direction.value);
}

/// The same from `origin`, which lies on no surface.
template <class = void>
SPHERELAB_FN SurfacePoint trace(Start from, Any<3> origin, Any<3> direction) {
  return from.point.next_from(origin.value, direction.value);
}

}  // namespace spherelab::glsl
