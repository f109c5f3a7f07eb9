#pragma once

#include <vector>

#include "backends/session/frame.h"

namespace spherelab {

/// A frame from a recording build. Recording can change how a compiler fuses arithmetic, so
/// `image` may differ from that of the usual build, and the caller should check.
struct RecordedFrame {
  Image image;
  std::vector<std::uint32_t>
      routes;  ///< For each pixel; equal where the rays hit the same spheres.
  std::vector<kernel::Event> events;  ///< Of the watched pixel, in order.
  bool events_are_complete;
};

/// `kernel` must have been prepared with KernelOptions::records.
RecordedFrame record_frame(Kernel& kernel, const DeviceScene& device_scene,
                           const Settings& settings, PixelPosition watched,
                           FrameOptions options = {});

}  // namespace spherelab
