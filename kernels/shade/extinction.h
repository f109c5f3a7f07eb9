#pragma once

#include "kernels/math/transcendental.h"
#include "kernels/trace/ray.h"

namespace spherelab::kernel {

/// A thicket of bonds as a cloud. It is mostly gaps, so a shadow ray would test hundreds of sticks
/// before one stopped it, and each of them is too thin to cast a shadow of its own so far.
struct Extinction {
  const float* voxels;  ///< The optical depth across each. Null unless the scene is a thicket.
  Vec3 corner;
  float scale;  ///< Voxels for each unit of the scene.
  Vec3 sides;   ///< In voxels.
  float start;  ///< Rays are traced this far, and the cloud takes over from there.

  SPHERELAB_FN bool exists() const { return voxels != nullptr; }

  /// The share of light that gets along the ray from `reach` to `start`. `u` is uniform in [0, 1).
  SPHERELAB_FN float transmittance(const Ray& ray, float reach, float u) const {
    // Each step is twice as long as the last, so any size of scene takes only a few.
    constexpr float kBlack = 6;
    const Vec3 origin = -vector_to(corner, ray.origin) * scale;
    float depth = 0;
    SPHERELAB_NO_UNROLL
    for (float step = start * scale; step < reach * scale && depth < kBlack; step *= 2) {
      const Vec3 at = floor(fma(ray.direction, fma(step, u, step), origin));
      if (!(native_min(at) >= 0 && native_max(at - sides) < 0)) break;
      const float number = fma(fma(at.z, sides.y, at.y), sides.x, at.x);
      depth = fma(load(voxels + static_cast<uint32>(number)), step, depth);
    }
    constexpr float kLog2OfE = 1.442695f;
    return exp2(-kLog2OfE * depth);
  }
};

}  // namespace spherelab::kernel
