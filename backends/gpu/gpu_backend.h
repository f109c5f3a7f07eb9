#pragma once

#include <memory>
#include <utility>

#include "backends/backend.h"
#include "backends/compile/toolchain.h"
#include "backends/device/cuda/gpu.h"

namespace spherelab {

/// What the CUDA backends share.
struct GpuSetting {
  std::shared_ptr<LazyGpu> gpu;
  Toolchain toolchain;
};

class GpuBackend : public Backend {
 public:
  explicit GpuBackend(GpuSetting setting) : setting_(std::move(setting)) {}

  std::shared_ptr<Device> device() const override { return gpu(); }

  std::unique_ptr<Kernel> load(const std::string& ptx, const KernelOptions& asked,
                               const SceneTraits& traits) const override;

 protected:
  std::shared_ptr<Gpu> gpu() const { return setting_.gpu->get(); }
  void require_driver() const { setting_.gpu->require_driver(); }
  const Toolchain& toolchain() const { return setting_.toolchain; }

 private:
  GpuSetting setting_;
};

/// Machine code that nvcc built and the linker put in, launched through the Runtime API.
std::unique_ptr<Backend> make_aot_backend(const GpuSetting& setting);
/// nvcc's PTX, which the driver compiles when it is loaded.
std::unique_ptr<Backend> make_ptx_backend(const GpuSetting& setting);
/// nvcc's library and NVRTC's shader, linked and optimised at run time.
std::unique_ptr<Backend> make_lto_backend(const GpuSetting& setting);

}  // namespace spherelab
