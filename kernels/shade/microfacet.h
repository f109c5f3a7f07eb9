#pragma once

#include "kernels/shade/scatter.h"

namespace spherelab::kernel {

/// Rough metal or glass, seen from one direction: GGX microfacets with Smith's shadowing (Walter et
/// al., "Microfacet Models for Refraction through Rough Surfaces", 2007).
///
/// That model loses the light which a facet sends into another. Here such light leaves diffusely,
/// so every sample keeps its whole weight.
class Microfacets {
 public:
  SPHERELAB_FN Microfacets(Vec3 arriving, const Contact& contact, const Material& material)
      : contact_(contact),
        material_(material),
        to_eye_(-arriving),
        alpha_(max(square(material.roughness), kSmoothest)) {}

  /// `u` picks the facet. `lobe.x` decides whether to refract, and `lobe.y` whether it is shadowed.
  SPHERELAB_FN Scatter sample(Vec2 u, Vec2 lobe) {
    const Vec3 facet = visible_facet(u);
    Vec3 direction = reflect(-to_eye_, facet);
    bool crosses = false;
    if (is_glass(material_)) {
      const Refraction refraction = refraction_at(facet);
      const float reflected = refraction.reflectance();
      crosses = lobe.x >= reflected;
      if (crosses) direction = refraction.direction(-to_eye_, facet);
      lobe.x = crosses ? (lobe.x - reflected) / (1.0f - reflected) : lobe.x / reflected;
    }
    const Vec3 side = crosses ? -contact_.normal : contact_.normal;
    const float unshadowed = masking(max(dot(direction, side), 0.0f));
    shadowed_ = crosses ? unshadowed - 1.0f : 1.0f - unshadowed;
    if (lobe.y >= unshadowed)
      direction = perturb(side, 1, {lobe.x, (lobe.y - unshadowed) / (1.0f - unshadowed)});
    direction = renormalize(direction);
    return {contact_.ray_towards(direction, crosses),
            crosses ? crossing_gain(contact_, material_) : 1.0f, response(direction).pdf};
  }

  /// Only after `sample`, whose facet gives an unbiased estimate of the shadowed share. The pdf has
  /// a guess in its place, since weights for MIS must not depend on the sample.
  SPHERELAB_FN Response response(Vec3 to_light) const {
    const float cosine = dot(to_light, contact_.normal);
    const bool crosses = cosine < 0;
    if (crosses && !is_glass(material_)) return {0, 0};
    const float direct = density_of(to_light, crosses) * masking(abs(cosine));
    const float value = fma(max(shadowed_ * cosine, 0.0f), 1.0f / kPi, direct);
    return {crosses ? value * crossing_gain(contact_, material_) : value,
            fma(alpha_ * abs(cosine), 0.5f / kPi, direct)};
  }

 private:
  /// A narrower peak would be lost to the rounding of directions.
  static constexpr float kSmoothest = 0x1p-11f;

  SPHERELAB_FN Refraction refraction_at(Vec3 facet) const {
    return {saturate(dot(to_eye_, facet)), contact_, material_.ior};
  }

  /// Scales `direction` by alpha in the plane of the surface.
  SPHERELAB_FN Vec3 stretched(Vec3 direction) const {
    const float height = (1.0f - alpha_) * dot(direction, contact_.normal);
    return normalize(fma(contact_.normal, height, direction * alpha_));
  }

  /// Dupuy and Benyoub, "Sampling Visible GGX Normals with Spherical Caps", 2023.
  SPHERELAB_FN Vec3 visible_facet(Vec2 u) const {
    const Vec3 view = stretched(to_eye_);
    const float height = 1.0f + saturate(dot(view, contact_.normal));
    return stretched(view + from_frame_of(contact_.normal, on_spherical_cap(u, height)));
  }

  /// The area of the facets that face a direction at `cosine` to the normal, as seen from there.
  SPHERELAB_FN float projected_area(float cosine) const {
    return 0.5f * (cosine + sqrt(fma(square(alpha_), fma(-cosine, cosine, 1.0f), square(cosine))));
  }

  SPHERELAB_FN float masking(float cosine) const { return cosine / projected_area(cosine); }

  /// The density, over solid angle, with which a visible facet sends the ray `to_light`.
  SPHERELAB_FN float density_of(Vec3 to_light, bool crosses) const {
    const Vec3 normal = contact_.normal;
    const Vec3 halfway = fma(to_eye_, crosses ? refraction_at(normal).eta() : 1.0f, to_light);
    const float size_squared = max(length_squared(halfway), 0x1p-60f);
    const Vec3 facet = halfway * copysign(1.0f / sqrt(size_squared), dot(halfway, normal));
    const float facing = dot(to_eye_, facet);
    const float leaving = dot(to_light, facet);
    if (facing <= 0 || (leaving < 0) != crosses) return 0;

    const float tilt = dot(facet, normal);
    const float spread = length_squared(fma(normal, -tilt, facet)) + square(alpha_ * tilt);
    const float area = projected_area(saturate(dot(to_eye_, normal)));
    const float density =
        square(alpha_ / spread) * facing * abs(leaving) / (kPi * area * size_squared);
    if (!is_glass(material_)) return density;
    const float reflected = refraction_at(facet).reflectance();
    return density * (crosses ? 1.0f - reflected : reflected);
  }

  const Contact& contact_;
  const Material& material_;
  Vec3 to_eye_;
  float alpha_;
  float shadowed_ = 0;  ///< With a minus sign if that light leaves on the far side.
};

}  // namespace spherelab::kernel
