#pragma once

#include <vector>

#include "backends/session/session.h"

namespace spherelab {

/// A frame from a recording build. Recording can change how a compiler fuses arithmetic, so
/// `image` may differ from that of the usual build, and the caller should check.
struct RecordedFrame {
  Image image;
  /// For each pixel; equal where the rays hit the same spheres.
  std::vector<std::uint32_t> routes;
  std::vector<kernel::Event> events;  ///< Of the watched pixel, in order.
  bool events_are_complete;
};

RecordedFrame record_frame(Session& session, Variant variant, PixelPosition watched,
                           FrameOptions options = {});

}  // namespace spherelab
