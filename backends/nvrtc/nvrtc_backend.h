#pragma once

#include <atomic>

#include "backends/gpu/gpu_backend.h"

namespace spherelab {

/// The kernel's source, compiled at run time.
class NvrtcBackend : public GpuBackend {
 public:
  using GpuBackend::GpuBackend;

  std::string_view name() const override { return "nvrtc"; }
  std::optional<std::string> objection(const KernelOptions& options) const override;
  void probe() const override;
  std::unique_ptr<Kernel> prepare(const KernelOptions& asked,
                                  const SceneTraits& traits) const override;
  GpuCode emit(const Target& target, const KernelOptions& options,
               const SceneTraits& traits) const override;

 private:
  virtual void load_compilers() const;
  virtual GpuCode compile(const Target& target, const KernelOptions& options,
                          const SceneTraits& traits, BuildReport& report) const;

  mutable std::atomic<bool> has_loaded_ = false;
};

std::unique_ptr<Backend> make_nvrtc_backend(const GpuSetting& setting);

}  // namespace spherelab
