#pragma once

#include "kernels/steps/member.h"
#include "kernels/trace/ray.h"

namespace spherelab::kernel {

/// Where in the picture a member may show, in pixels, and how near.
struct Outline {
  Vec2 low, high;
  float distance;  ///< No camera ray hits it sooner.
};

/// A Camera, as the host works it out for projecting.
struct View {
  Point eye;
  Vec3 right, down, forward;  ///< Unit length.
  Vec2 middle;                ///< Half the picture's size, in pixels.
  float pixels_per_unit;      ///< At a depth of one, or at any if the camera is orthographic.
  Vec2 edge_slope, edge_secant;
  float near;
  float lens_radius, inverse_focus;
  float size;  ///< How far from the eye a ray may start, `near` aside.
  bool orthographic;

  /// Returns whether it may show at all.
  SPHERELAB_FN bool project(const Member& member, Outline& outline) const {
    const Vec3 to_center = vector_to(member.center, eye);
    const Vec3 at{dot(to_center, right), dot(to_center, down), dot(to_center, forward)};
    // The widening covers the rounding here as well as the ray's.
    float radius =
        fma(4 * kRoundingMargin, sum_of_magnitudes(to_center) + member.size + size, member.size);
    if (at.z < -radius) return false;
    outline.distance =
        (orthographic ? at.z : sqrt(length_squared(at))) - radius - lens_radius - near;

    // A ray from the lens's rim is this far from the central one at the member's depths.
    radius =
        fma(lens_radius, abs(fma(at.z, inverse_focus, -1.0f)) + radius * inverse_focus, radius);
    if (orthographic) {
      outline.low = pixel_at({at.x - radius, at.y - radius});
      outline.high = pixel_at({at.x + radius, at.y + radius});
    } else if (at.z > 1.1f * radius) {
      // The slopes of the tangents from the eye.
      const float power = fma(at.z, at.z, -square(radius));
      const float inverse = 1 / power;
      const Vec2 mean{at.x * at.z * inverse, at.y * at.z * inverse};
      const Vec2 spread{radius * inverse * sqrt(fma(at.x, at.x, power)),
                        radius * inverse * sqrt(fma(at.y, at.y, power))};
      outline.low = pixel_at({mean.x - spread.x, mean.y - spread.y});
      outline.high = pixel_at({mean.x + spread.x, mean.y + spread.y});
    } else {
      // Beside the eye, an outline has no end.
      outline.low = {0, 0};
      outline.high = {2 * middle.x, 2 * middle.y};
      return abs(at.x) <= fma(at.z, edge_slope.x, radius * edge_secant.x) &&
             abs(at.y) <= fma(at.z, edge_slope.y, radius * edge_secant.y);
    }
    return outline.high.x >= 0 && outline.high.y >= 0 && outline.low.x <= 2 * middle.x &&
           outline.low.y <= 2 * middle.y;
  }

  SPHERELAB_FN Vec2 pixel_at(Vec2 place) const {
    return {fma(place.x, pixels_per_unit, middle.x), fma(place.y, pixels_per_unit, middle.y)};
  }

  /// The pixel of the picture that is nearest to `position`.
  SPHERELAB_FN uint32 column_at(float position) const { return nearest(position, middle.x); }
  SPHERELAB_FN uint32 row_at(float position) const { return nearest(position, middle.y); }

  SPHERELAB_FN static uint32 nearest(float position, float half) {
    return static_cast<uint32>(native_min(native_max(position, 0.0f), 2 * half - 1));
  }
};

}  // namespace spherelab::kernel
