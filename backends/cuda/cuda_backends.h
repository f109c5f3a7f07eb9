#pragma once

#include <functional>

#include "backends/registry.h"

// All that the rest of the program asks of CUDA. A build without it has these too, only to say so.

namespace spherelab {

/// Starts a batch on the default stream. Throws a DeviceError.
using StartBatch = std::function<void(const kernel::RenderParams&)>;

struct Cuda {
  Backends backends;  ///< aot, nvrtc, ptx and lto.

  /// The GPU, with its context current on the calling thread. Throws Unavailable.
  std::function<std::shared_ptr<Device>()> device;

  /// A renderer for a plugin's launches, which are timed and watched like any others.
  std::function<std::unique_ptr<Renderer>(StartBatch, BuildReport)> renderer_for;
};

Cuda make_cuda(const MachineOptions& machine);

/// The driver, each GPU, and each part of the toolkit.
std::vector<Finding> survey_cuda();

}  // namespace spherelab
