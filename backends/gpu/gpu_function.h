#pragma once

#include <cstdint>
#include <functional>

#include "backends/compile/variant.h"

namespace spherelab {

struct LaunchShape {
  std::uint32_t blocks_across, blocks_down;
  BlockSize block;
};

/// A kernel on a GPU, whichever API put it there.
struct GpuFunction {
  int registers;
  int local_bytes;
  int max_threads;     ///< In one block, given its registers.
  bool shares_pixels;  ///< It understands RenderParams::lane_shift.

  /// Starts it on the default stream with one argument. Throws a DeviceError.
  std::function<void(const LaunchShape&, void* argument)> start;
};

}  // namespace spherelab
