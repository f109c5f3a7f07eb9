#pragma once

#include "kernels/params_layout.h"
#include "kernels/steps/share.h"

namespace spherelab::kernel {

struct alignas(16) LayerPixel {
  Vec3 normal;   ///< Summed over the samples.
  float depth;   ///< Of the last sample, along the camera's axis; infinite for a miss.
  Vec3 albedo;   ///< Summed over the samples.
  uint32 index;  ///< Of the last sample; kNoSphere for a miss.
};

/// Adds some samples of what the camera sees to a run of pixels. A pixel's samples are added in
/// order, so the sums do not depend on how they are split. The loose spheres must have been aimed.
struct TraceLayers {
  SceneView scene;
  Camera camera;
  Background background;
  uint32 width, seed;
  bool is_jittered;
  bool knows_media;  ///< As the path tracer does.
  /// For a denoiser, the albedo also has the background and lamps in it,
  bool is_guide;
  uint32 most_bounces;  ///< and a ray goes on through this many mirrors and glass surfaces.
  uint32 first_pixel;
  uint32 first_sample, end_sample;
  LayerPixel* pixels;  ///< Begins at `first_pixel`.

  SPHERELAB_FN void operator()(Share share) const;  // In layer_steps.h.
};

}  // namespace spherelab::kernel
