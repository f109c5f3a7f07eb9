#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>

#include "backends/device/cuda/gpu.h"
#include "backends/gpu/gpu_function.h"

namespace spherelab {

using Module = std::shared_ptr<CUmod_st>;

/// Loads a cubin, or has the driver compile PTX with at most `max_registers`, unless that is 0.
/// `log` gets what that compiler says. Throws a BuildError, or Unavailable if the driver is at
/// fault.
Module load_module(const Gpu& gpu, const std::string& image, std::uint32_t max_registers,
                   std::string& log);

/// The general entry point, in which case `pipeline` is dropped, or else that of `pipeline`. It
/// keeps the module loaded. Throws a BuildError unless it takes this program's parameters.
GpuFunction render_function(const Gpu& gpu, const Module& module,
                            std::optional<std::string>& pipeline);

int attribute_of(const Gpu& gpu, CUfunction function, CUfunction_attribute which);

}  // namespace spherelab
