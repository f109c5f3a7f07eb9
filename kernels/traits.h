#pragma once

#include "kernels/trace/sphere.h"

// What a build of the kernel knows about its scene when it is compiled. Knowing more only removes
// code and loads, so the arithmetic, and with it every strict bit, stays the same.

namespace spherelab::kernel {

constexpr uint32 kMaxLooseSpheres = 16;

/// A bit for each slot of LooseSpheres.
using LooseSet = uint32;

/// Something that a scene or its settings may need code for.
enum class Feature : uint32 {
  kWhitted,
  kPath,
  kAmbientOcclusion,
  kStudio,
  kAov,
  kSketch,  ///< See `is_sketch`.
  kLens,
  kOrthographic,
  kSky,
  kTransparency,
  kDiffuse,
  kMetal,
  kGlass,
  kLights,
  kOverlaps,  ///< Between the spheres of a tiny scene.
  kGrid,
  kTree,   ///< For all that is not loose, or for the strays from a grid.
  kCrowd,  ///< More spheres than stay in a multiprocessor's cache.
  kEnvironment,
  kRoughness,
  kMedia,  ///< Glass that overlaps glass.
  kSunkLamps,
  kCapsules,
  kLooks,  ///< Outlines, depth cueing or a floor.
  kVeils,  ///< Opacity. Each of the pictures that are blended has spheres and an index of its own.
};

SPHERELAB_FN constexpr uint32 bit_of(Feature feature) { return 1U << static_cast<uint32>(feature); }

/// Code that a scene does not use still costs it registers, so most loops have none for what only
/// figures need: capsules and looks.
enum class Scope { kSpheres, kFigure };

struct Traits {
  uint32 features;  ///< A bit for each Feature.
  uint32 loose_count;
  LooseSet giants;

  // Only where the loose spheres are the whole scene:
  bool is_tiny;
  bool has_one_light;
  uint32 light_slot;
  uint32 indices[kMaxLooseSpheres];
  Sphere spheres[kMaxLooseSpheres];
};

#ifdef SPHERELAB_TRAITS
constexpr bool kIsSpecialized = true;
#else
constexpr bool kIsSpecialized = false;
#define SPHERELAB_TRAITS \
  ~0U, 0, ~0U, false, false, 0, {}, {}
#endif

SPHERELAB_FN constexpr Traits compiled_traits() { return {SPHERELAB_TRAITS}; }

/// False only in a specialised build, for what its scene does not have.
SPHERELAB_FN constexpr bool may_have(Feature feature) {
  return (compiled_traits().features & bit_of(feature)) != 0;
}

/// For a feature that a specialised build is sure of: whether it was compiled in, or else `asked`.
SPHERELAB_FN constexpr bool is_chosen(Feature feature, bool asked) {
  return kIsSpecialized ? may_have(feature) : asked;
}

}  // namespace spherelab::kernel
