#pragma once

#include <functional>

#include "backends/kernel.h"
#include "backends/session/device_scene.h"
#include "backends/session/film.h"
#include "backends/session/render_scheduler.h"

namespace spherelab {

struct Tally {
  double kernel_ms = 0;
  std::uint64_t rays = 0;
  std::uint64_t non_finite = 0;
  std::uint64_t samples = 0;       ///< Of all pixels together.
  std::uint64_t noisy_pixels = 0;  ///< Those that had every sample, and were not found clean.

  void operator+=(const Tally& other) {
    kernel_ms += other.kernel_ms;
    rays += other.rays;
    non_finite += other.non_finite;
    samples += other.samples;
    noisy_pixels += other.noisy_pixels;
  }
};

struct FrameOptions {
  bool count_rays = false;  ///< Costs time, so a benchmark counts in a frame that it does not time.

  /// Called with the fraction done after each launch, and during a long one on the host. It may
  /// throw to end the frame.
  std::function<void(double)> on_progress = {};

  kernel::Recording recording = {};  ///< For a kernel that was prepared to record.

  /// For refining a picture step by step: the film has the samples before `first_sample`, and
  /// gets those before `end_sample`, or all that are left.
  std::uint32_t first_sample = 0;
  std::uint32_t end_sample = UINT32_MAX;

  TileChoice tiles = TileChoice::kFastest;
  bool erases =
      true;  ///< Whether a Session erases the film first. A benchmark times frames without.
};

/// A scheduler whose first launch is short whatever the scene.
RenderScheduler cautious_scheduler(const DeviceScene& device_scene, const Settings& settings);

/// Renders the samples of completed settings into `film`, in launches that `scheduler` sizes.
Tally render_frame(Kernel& kernel, const DeviceScene& device_scene, const Settings& settings,
                   Film& film, RenderScheduler& scheduler, const FrameOptions& options = {});

/// One of those launches.
Tally render_batch(
    Kernel& kernel, const DeviceScene& device_scene, const Settings& settings, Film& film,
    const kernel::Batch& batch, const FrameOptions& options = {},
    const Heartbeat& heartbeat = [] {});

}  // namespace spherelab
