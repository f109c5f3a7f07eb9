#pragma once

#include "kernels/math/warp.h"
#include "kernels/shade/light_tree.h"
#include "kernels/shade/material.h"
#include "kernels/trace/sphere.h"

namespace spherelab::kernel {

/// For a lamp that is sunk in an opaque wall, the small part of it that shows on one side.
struct alignas(16) Cap {
  Sphere wall;  ///< With a negative radius if that side is its inside.
  Vec3 axis;
  float height;  ///< Over the lamp's radius; 0 if it has no cap.
};

struct Light {
  uint32 sphere;
  uint32 last_ticket;  ///< For `choose_light`: the highest 32-bit random number that picks it.
  uint32 rank = 0;     ///< Among the leaves of the LightTree.
  uint32 wall = kNoSphere;
  Cap cap = {};
};

/// The spheres that emit.
struct Lights {
  const Light* list;  ///< In the scene's order.
  uint32 count;
  LightTree tree = {};
};

/// A light, looked up.
struct Lamp {
  Sphere sphere;
  uint32 index;
};

/// Picks one of `count` lights by its power alone, for users' kernels. There must be at least one.
SPHERELAB_FN uint32 choose_light(const Light* lights, uint32 count, uint32 random) {
  uint32 low = 0;
  uint32 high = count - 1;
  while (low < high) {
    const uint32 middle = (low + high) / 2;
    if (random <= lights[middle].last_ticket) {
      high = middle;
    } else {
      low = middle + 1;
    }
  }
  return low;
}

/// The place in the list of the light that is `sphere`.
SPHERELAB_FN uint32 find_light(const Light* lights, uint32 count, uint32 sphere) {
  uint32 low = 0;
  SPHERELAB_NO_UNROLL
  for (uint32 high = count - 1; low < high;) {
    const uint32 middle = (low + high) / 2;
    if (sphere <= load(&lights[middle].sphere)) {
      high = middle;
    } else {
      low = middle + 1;
    }
  }
  return low;
}

/// The directions in which a light is seen from a point.
class LightCone {
 public:
  SPHERELAB_FN LightCone(const Sphere& light, const Point& point)
      : to_center_(vector_to(light.center, point)),
        radius_squared_(square(light.radius)),
        sine_squared_(radius_squared_ / length_squared(to_center_)) {}

  /// From inside, a light is all around, and scattered rays find it without help.
  SPHERELAB_FN bool can_be_sampled() const { return sine_squared_ > 0 && sine_squared_ < 1; }

  SPHERELAB_FN Vec3 sample(Vec2 u) const {
    return renormalize(from_frame_of(normalize(to_center_), on_spherical_cap(u, cap_height())));
  }

  /// The density of `sample`, over solid angle.
  SPHERELAB_FN float pdf() const { return 1.0f / (2.0f * kPi * cap_height()); }

  /// The same, times the chance that `choose_light` picks this light.
  SPHERELAB_FN float pdf(const Material& material) const {
    return material.light_density * radius_squared_ / (2.0f * kPi * cap_height());
  }

 private:
  /// 1 - cos, in a form that keeps its digits for a distant light.
  SPHERELAB_FN float cap_height() const {
    return sine_squared_ / (1.0f + sqrt(1.0f - sine_squared_));
  }

  Vec3 to_center_;
  float radius_squared_, sine_squared_;
};

/// Distance to a light that the ray was aimed at, even where rounding makes it graze past.
SPHERELAB_FN float distance_to_light(const Sphere& light, const Ray& ray) {
  const Approach line = approach(light, ray);
  return line.along - sqrt(max(line.half_chord_squared, 0.0f));
}

/// The weight of a sample drawn with density `pdf` that another strategy has at `other_pdf`.
/// Veach and Guibas, "Optimally Combining Sampling Techniques for Monte Carlo Rendering", 1995.
SPHERELAB_FN float power_heuristic(float pdf, float other_pdf) {
  return 1.0f / (1.0f + square(other_pdf / pdf));
}

}  // namespace spherelab::kernel
