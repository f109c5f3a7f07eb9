#include "backends/cuda/cuda_backends.h"

// Takes the place of the rest of this folder in a build without the CUDA Toolkit.

namespace spherelab {
namespace {

class AbsentBackend final : public Backend {
 public:
  explicit AbsentBackend(std::string_view name) : name_(name) {}

  std::string_view name() const override { return name_; }
  std::optional<std::string> objection(const KernelOptions& /*options*/) const override {
    return {};
  }
  void probe() const override { refuse(); }
  std::shared_ptr<Device> device() const override { refuse(); }

  std::unique_ptr<Renderer> prepare(const KernelOptions& /*options*/,
                                    const SceneTraits& /*traits*/) const override {
    refuse();
  }
  std::string emit(CodeKind /*kind*/, const KernelOptions& /*options*/,
                   const SceneTraits& /*traits*/, int /*architecture*/) const override {
    refuse();
  }

 private:
  [[noreturn]] static void refuse() {
    throw Unavailable({"this program was built without the CUDA Toolkit",
                       "Install it (developer.nvidia.com/cuda-downloads), put nvcc on PATH and "
                       "build again, or use --backend=cpu."});
  }

  std::string_view name_;
};

}  // namespace

Backends make_cuda_backends(const MachineOptions& /*machine*/) {
  Backends backends;
  for (const char* name : {"aot", "nvrtc", "ptx"}) {
    backends.push_back(std::make_unique<AbsentBackend>(name));
  }
  return backends;
}

}  // namespace spherelab
