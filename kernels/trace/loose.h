#pragma once

#include "kernels/traits.h"

// The few spheres that are in no grid or tree: all of a tiny scene, and any scene's largest.
// Tables that the host works out tell a ray which of them it need not test.

namespace spherelab::kernel {

constexpr LooseSet kEverySlot = ~0U;

/// The picture is cut into at most this many bands of columns, and of rows.
constexpr uint32 kViewBands = 32;

/// Which loose spheres the camera can see in each band.
struct ViewBands {
  LooseSet columns[kViewBands], rows[kViewBands];
  uint32 shift;  ///< A band is 2^shift pixels wide.

  SPHERELAB_FN LooseSet seen_by(uint32 x, uint32 y) const {
    return columns[x >> shift] & rows[y >> shift];
  }
};

/// Directions are binned on a lattice: a component d has the step nearest kHeadingScale * d + 8.
constexpr uint32 kHeadingSteps = 16;
constexpr uint32 kHeadings = kHeadingSteps * kHeadingSteps * kHeadingSteps;
constexpr float kHeadingScale = 7.45f;

SPHERELAB_FN uint32 heading_of(Vec3 direction) {
  // A float this large is a whole number, whose last bits are the step.
  const Vec3 sum = fma(direction, kHeadingScale, splat(0x1p23f + 8));
  return ((bits_of(sum.z) * kHeadingSteps + bits_of(sum.y)) * kHeadingSteps + bits_of(sum.x)) %
         kHeadings;
}

enum class Viewpoint : uint32 { kSurface, kCenter };

/// Sightlines say what can be hit from a sphere, by heading, and each viewpoint has a row of them.
/// Arvo and Kirk, "Fast Ray Tracing by Ray Classification", 1987.
SPHERELAB_FN uint32 first_sightline(uint32 sphere, Viewpoint viewpoint) {
  return (2 * sphere + static_cast<uint32>(viewpoint)) * kHeadings;
}

struct LooseSpheres {
  Sphere spheres[kMaxLooseSpheres];
  uint32 indices[kMaxLooseSpheres];  ///< In the scene.
  uint32 count;
  LooseSet giants;  ///< Those that can be huge, if the eye comes close.

  // Only in a tiny scene, and by the scene's indices:
  const LooseSet* sightlines;
  uint32 overlapping;  ///< A bit for each sphere that overlaps another.

  // For one camera:
  LooseSet ordinary, huge;  ///< Each slot is in one.
  Vec3 pivot;
  HugeSphere from_pivot[kMaxLooseSpheres];
  ViewBands bands;
};

}  // namespace spherelab::kernel
