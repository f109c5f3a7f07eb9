#pragma once

#include "kernels/math/warp.h"
#include "kernels/shade/material.h"
#include "kernels/trace/contact.h"

namespace spherelab::kernel {

/// Snell's law at a glass surface.
class Refraction {
 public:
  /// `cosine` is that of the arriving ray to the normal.
  SPHERELAB_FN Refraction(float cosine, const Contact& contact, float ior)
      : eta_(contact.enters_material() ? 1.0f / ior : ior),
        cosine_(cosine),
        refracted_cosine_squared_(fma(square(eta_), fma(cosine, cosine, -1.0f), 1.0f)) {}

  SPHERELAB_FN bool is_total_reflection() const { return refracted_cosine_squared_ < 0; }

  SPHERELAB_FN float refracted_cosine() const { return sqrt(refracted_cosine_squared_); }

  /// Schlick's approximation of the reflected fraction.
  SPHERELAB_FN float reflectance() const {
    const float head_on = square((1.0f - eta_) / (1.0f + eta_));
    const float slant = 1.0f - cosine_;
    return head_on + (1.0f - head_on) * square(square(slant)) * slant;
  }

  /// Not normalised: rounding adds up over a chain of bounces unless the caller does it.
  SPHERELAB_FN Vec3 direction(Vec3 arriving, Vec3 normal) const {
    return fma(normal, fma(eta_, cosine_, -refracted_cosine()), arriving * eta_);
  }

 private:
  float eta_, cosine_, refracted_cosine_squared_;
};

/// One sampled continuation of a path.
struct Scatter {
  Ray ray;
  float gain;  ///< Scales the surface's colour; 0 when the ray is absorbed.
  float pdf;   ///< Over solid angle for a diffuse bounce; 0 where lights are not sampled.
};

/// Every material picks an axis and a spread, so that a warp shares the costly last step.
SPHERELAB_FN Scatter scatter(Vec3 arriving, const Contact& contact, const Material& material,
                             Vec2 u) {
  const bool diffuse = is_diffuse(material);
  Vec3 axis = diffuse ? contact.normal : reflect(arriving, contact.normal);
  float spread = diffuse ? 1.0f : material.fuzz;
  bool crosses = false;
  if (is_glass(material)) {
    const Refraction refraction(saturate(-dot(arriving, contact.normal)), contact, material.ior);
    crosses = !refraction.is_total_reflection() && u.x >= refraction.reflectance();
    if (crosses) axis = refraction.direction(arriving, contact.normal);
    spread = 0;
  }
  const Vec3 direction = perturb(axis, spread, u);
  const float cosine = dot(direction, contact.normal);
  const bool absorbed = is_metal(material) && cosine <= 0;
  const float gain = crosses ? material.transparency : 1.0f;
  return {contact.ray_towards(direction, crosses), absorbed ? 0.0f : gain,
          diffuse ? cosine * (1.0f / kPi) : 0.0f};
}

}  // namespace spherelab::kernel
