#pragma once

#include <functional>

#include "backends/backend.h"

namespace spherelab {

/// Starts a batch on the default stream. Throws a DeviceError.
using StartBatch = std::function<void(const kernel::RenderParams&)>;

/// What the registry and plugins need of CUDA, without its headers.
struct Cuda {
  Backends backends;  ///< aot, nvrtc, ptx and lto.

  /// The GPU, with its context current on the calling thread. Throws Unavailable.
  std::function<std::shared_ptr<Device>()> device;

  /// A kernel for a plugin's launches, which are timed and watched like any others.
  std::function<std::unique_ptr<Kernel>(StartBatch, BuildReport)> kernel_for;
};

}  // namespace spherelab
