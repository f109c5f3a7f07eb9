#pragma once

#include "backends/kernel.h"
#include "backends/session/device_scene.h"
#include "backends/session/film.h"

namespace spherelab {

struct RenderRequest {
  kernel::Batch batch;
  bool keep_sums = false;   ///< A later request will add samples to these pixels.
  bool count_rays = false;  ///< Costs time, so a benchmark counts in a frame that it does not time.
  kernel::Recording recording = {};  ///< For a kernel that was prepared to record.
  kernel::TileLists tiles =
      {};  ///< For one that `reads_tiles`, and of this device scene and settings.
  Heartbeat heartbeat = [] {};
};

struct Tally {
  double kernel_ms = 0;
  std::uint64_t rays = 0;
  std::uint64_t non_finite = 0;

  void operator+=(const Tally& other) {
    kernel_ms += other.kernel_ms;
    rays += other.rays;
    non_finite += other.non_finite;
  }
};

/// Adds one batch of completed settings to `film`, in one launch.
Tally render_batch(Kernel& kernel, const DeviceScene& device_scene, const Settings& settings,
                   const RenderRequest& request, Film& film);

}  // namespace spherelab
