#pragma once

#include <functional>

#include "backends/pacer.h"
#include "backends/renderer.h"

namespace spherelab {

struct FrameOptions {
  bool count_rays = false;

  /// Called with the fraction done after each launch, and during a long one on the host. It may
  /// throw to end the frame.
  std::function<void(double)> on_progress = {};

  kernel::Recording recording = {};

  /// For refining a picture step by step: the film has the samples before `first_sample`, and
  /// gets those before `end_sample`, or all that are left.
  std::uint32_t first_sample = 0;
  std::uint32_t end_sample = UINT32_MAX;

  TileChoice tiles = TileChoice::kFastest;
};

/// A pacer whose first launch is short whatever the scene.
Pacer cautious_pacer(const World& world, const Shot& shot);

/// Renders the samples of a completed shot into `film`, in launches that `pacer` sizes.
Tally render_frame(Renderer& renderer, const World& world, const Shot& shot, Film& film,
                   Pacer& pacer, const FrameOptions& options = {});

}  // namespace spherelab
