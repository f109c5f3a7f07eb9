#pragma once

#include "kernels/math/warp.h"
#include "kernels/shade/refraction.h"

namespace spherelab::kernel {

/// One sampled continuation of a path.
struct Scatter {
  Ray ray;
  float gain;  ///< Scales the surface's colour; 0 when the ray is absorbed.
  float pdf;   ///< Over solid angle; 0 where lights are not sampled.
};

/// How a white surface sends light from one direction along the path.
struct Response {
  float value;  ///< The BSDF times the cosine.
  float pdf;    ///< What Scatter::pdf would be.
};

/// For all but rough materials. Each picks an axis and a spread, so that a warp shares the costly
/// last step.
SPHERELAB_FN Scatter scatter(Vec3 arriving, const Contact& contact, const Material& material,
                             Vec2 u) {
  const bool diffuse = is_diffuse(material);
  Vec3 axis = diffuse ? contact.normal : reflect(arriving, contact.normal);
  float spread = diffuse ? 1.0f : material.fuzz;
  bool crosses = false;
  if (is_glass(material)) {
    const Refraction refraction(saturate(-dot(arriving, contact.normal)), contact, material.ior);
    crosses = refraction.lets_through(u.x);
    if (crosses) axis = refraction.direction(arriving, contact.normal);
    spread = 0;
  }
  const Vec3 direction = perturb(axis, spread, u);
  const float cosine = dot(direction, contact.normal);
  const bool absorbed = is_metal(material) && cosine <= 0;
  const float gain = crosses ? crossing_gain(contact, material) : 1.0f;
  return {contact.ray_towards(direction, crosses), absorbed ? 0.0f : gain,
          diffuse ? cosine * (1.0f / kPi) : 0.0f};
}

}  // namespace spherelab::kernel
