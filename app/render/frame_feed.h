#pragma once

#include <future>
#include <optional>
#include <vector>

#include "app/render/pinned_buffers.h"
#include "backends/session/device_scene.h"
#include "scenes/load/frame_queue.h"

namespace spherelab {

/// A scene that is ready to go to a device.
struct StagedScene {
  Scene scene;
  std::string digest;
  PinnedBuffers::Loan copy = {};  ///< Of its spheres and then its surfaces, if there was room.

  SphereArrays arrays() const;
};

/// The frames of a movie, each made ready while those before it are rendered.
class FrameFeed {
 public:
  /// `settings` are from Sequence::begin. Nothing else may use the sequence while this lives.
  FrameFeed(Sequence& sequence, const Settings& settings, const std::vector<std::size_t>& frames,
            const std::shared_ptr<Device>& device);

  /// Throws what reading that frame threw. The frame after it waits until `copy` is let go.
  StagedScene next();

 private:
  void start_staging();
  StagedScene stage(Scene scene);

  std::optional<PinnedBuffers> buffer_;
  FrameQueue queue_;
  std::future<StagedScene> coming_;  ///< Last, since it uses the others.
};

}  // namespace spherelab
