#pragma once

#include "kernels/math/vec3.h"

namespace spherelab::kernel {

enum class MaterialKind : uint32 { kDiffuse, kMetal, kGlass };

/// What many spheres share. Colour is apart, because data often gives each sphere its own.
struct alignas(16) Material {
  MaterialKind kind;
  float fuzz;          ///< Metal: how far reflections stray, from 0 to 1.
  float ior;           ///< Glass: index of refraction.
  float transparency;  ///< Glass: the fraction of refracted light that gets through.
  Vec3 emission;
  float light_density;  ///< The chance that such a sphere is sampled as a light, over radius^2.
};

/// The look of one sphere.
struct alignas(16) Surface {
  Vec3 color;
  uint32 material;
};

SPHERELAB_FN bool emits(const Material& material) { return max_component(material.emission) > 0; }

}  // namespace spherelab::kernel
