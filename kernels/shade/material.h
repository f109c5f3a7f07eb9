#pragma once

#include "kernels/traits.h"

namespace spherelab::kernel {

enum class MaterialKind : uint32 { kDiffuse, kMetal, kGlass };

/// What many spheres share. Colour is apart, because data often gives each sphere its own.
struct alignas(16) Material {
  MaterialKind kind;
  float fuzz;          ///< Metal: how far reflections stray, from 0 to 1.
  float ior;           ///< Glass: index of refraction.
  float transparency;  ///< Glass: the fraction of refracted light that gets through.
  Vec3 emission;
  float light_density;  ///< The chance that `choose_light` picks such a sphere, over radius^2.
  float roughness = 0;  ///< Metal and glass: from 0, polished, to 1.
  float opacity = 1;    ///< No kernel reads it: pictures with and without the material are blended.
  Vec2 padding = {};    ///< So that equal materials have equal bytes.
};

/// The look of one sphere.
struct alignas(16) Surface {
  Vec3 color;
  uint32 material;
};

SPHERELAB_FN bool emits(const Material& material) {
  return may_have(Feature::kLights) && native_max(material.emission) > 0;
}

SPHERELAB_FN bool is_metal(const Material& material) {
  return may_have(Feature::kMetal) && material.kind == MaterialKind::kMetal;
}

SPHERELAB_FN bool is_glass(const Material& material) {
  return may_have(Feature::kGlass) && material.kind == MaterialKind::kGlass;
}

SPHERELAB_FN bool is_diffuse(const Material& material) {
  if (!may_have(Feature::kMetal) && !may_have(Feature::kGlass)) return true;
  return may_have(Feature::kDiffuse) && material.kind == MaterialKind::kDiffuse;
}

SPHERELAB_FN bool is_rough(const Material& material) {
  return may_have(Feature::kRoughness) && material.roughness > 0 && !is_diffuse(material);
}

}  // namespace spherelab::kernel
