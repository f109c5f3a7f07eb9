#pragma once

#include "kernels/shade/material.h"
#include "kernels/trace/contact.h"

namespace spherelab::kernel {

/// Snell's law and Fresnel's equations at a glass surface.
class Refraction {
 public:
  /// `cosine` is that of the arriving ray to the normal.
  SPHERELAB_FN Refraction(float cosine, const Contact& contact, float ior)
      : eta_(contact.enters_material() ? 1.0f / ior : ior),
        cosine_(cosine),
        refracted_cosine_squared_(fma(square(eta_), fma(cosine, cosine, -1.0f), 1.0f)) {}

  SPHERELAB_FN bool is_total_reflection() const { return refracted_cosine_squared_ < 0; }

  SPHERELAB_FN float refracted_cosine() const { return sqrt(refracted_cosine_squared_); }

  /// The index that the ray leaves, over the one that it enters.
  SPHERELAB_FN float eta() const { return eta_; }

  /// The fraction of unpolarised light that is reflected, by Fresnel's equations.
  SPHERELAB_FN float reflectance() const {
    const Ratio fraction = fresnel();
    return fraction.over < fraction.under ? fraction.over / fraction.under : 1.0f;
  }

  /// Whether `u` is at least the reflectance. It saves the division.
  SPHERELAB_FN bool lets_through(float u) const {
    const Ratio fraction = fresnel();
    return u * fraction.under > fraction.over;
  }

  /// Not normalised: rounding adds up over a chain of bounces unless the caller does it.
  SPHERELAB_FN Vec3 direction(Vec3 arriving, Vec3 normal) const {
    return fma(normal, fma(eta_, cosine_, -refracted_cosine()), arriving * eta_);
  }

 private:
  struct Ratio {
    float over, under;
  };

  SPHERELAB_FN Ratio fresnel() const {
    const float refracted = sqrt(max(refracted_cosine_squared_, 0.0f));
    const Ratio s{fma(eta_, cosine_, -refracted), fma(eta_, cosine_, refracted)};
    const Ratio p{fma(-eta_, refracted, cosine_), fma(eta_, refracted, cosine_)};
    return {square(s.over * p.under) + square(p.over * s.under), 2 * square(s.under * p.under)};
  }

  float eta_, cosine_, refracted_cosine_squared_;
};

/// What a ray's weight is multiplied by as it crosses into or out of glass. Radiance grows with
/// the square of the index, because refraction narrows a beam.
SPHERELAB_FN float crossing_gain(const Contact& contact, const Material& glass) {
  const float squared = square(glass.ior);
  return glass.transparency * (contact.enters_material() ? 1.0f / squared : squared);
}

}  // namespace spherelab::kernel
