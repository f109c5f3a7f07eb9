#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>

#include "backends/device/cuda/gpu.h"
#include "backends/gpu/gpu_function.h"

namespace spherelab {

struct LoadedModule {
  GpuFunction kernel;                   ///< Keeps the module loaded.
  std::optional<std::string> pipeline;  ///< Unless its entry point is the general one.
  std::string log;                      ///< From the driver's compiler, if that ran.
};

/// Loads a cubin, or has the driver compile PTX with at most `max_registers`, and checks that it
/// takes this program's parameters. If it has no general entry point, that of `pipeline` is used.
/// Throws a BuildError, or Unavailable if the driver is at fault.
LoadedModule load_module(const std::shared_ptr<Gpu>& gpu, const std::string& image,
                         std::uint32_t max_registers, const std::optional<std::string>& pipeline);

}  // namespace spherelab
