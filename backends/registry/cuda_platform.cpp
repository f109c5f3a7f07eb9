#include "backends/device/cuda/driver.h"
#include "backends/registry/platform.h"

namespace spherelab {
namespace {

/// Only trying tells. The driver's cache could answer for valid PTX, so this is not.
std::optional<Obstacle> try_ptx_compiler(const Driver& driver, CUdevice device) {
  constexpr const char* kInvalidPtx = ".version 6.0\n.target sm_50\n.address_size 64\nprobe;\n";
  CUcontext context = nullptr;
  CUmodule module = nullptr;
  if (driver.retain_context(&context, device) != CUDA_SUCCESS ||
      driver.set_context(context) != CUDA_SUCCESS) {
    return std::nullopt;
  }
  const CUresult result = driver.load_module(&module, kInvalidPtx, 0, nullptr, nullptr);
  if (result == CUDA_ERROR_JIT_COMPILER_NOT_FOUND) {
    return Obstacle{"this driver cannot load libnvidia-ptxjitcompiler.so.1",
                    "That is often a link to the file of an earlier driver. Mend it, or reinstall "
                    "the driver."};
  }
  if (result == CUDA_ERROR_JIT_COMPILATION_DISABLED)
    return Obstacle{"this driver's PTX compiler is switched off", "Unset CUDA_DISABLE_PTX_JIT."};
  return std::nullopt;
}

}  // namespace

Platform platform_of(const Driver& driver, int ordinal) {
  if (const CUresult result = driver.init(0); result != CUDA_SUCCESS)
    throw Unavailable({"the driver does not start: " + driver.describe(result), "See nvidia-smi."});
  const CUdevice device = driver.device_at(ordinal);
  return {driver.architecture_of(device), driver.name_of(device),
          driver.version() / 1000 * 10 + driver.version() % 1000 / 10,
          try_ptx_compiler(driver, device)};
}

Platform local_platform(int ordinal) { return platform_of(load_driver(), ordinal); }

}  // namespace spherelab
