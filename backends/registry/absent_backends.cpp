#include "backends/device/profiler.h"
#include "backends/registry/cuda_backends.h"

// Takes the place of all that uses CUDA in a build without the CUDA Toolkit.

namespace spherelab {
namespace {

Obstacle no_toolkit() {
  return {"this program was built without the CUDA Toolkit",
          "Install it (developer.nvidia.com/cuda-downloads), put nvcc on PATH and build again, or "
          "use --backend=cpu for the built-in kernel."};
}

[[noreturn]] void refuse() { throw Unavailable(no_toolkit()); }

class AbsentBackend final : public Backend {
 public:
  explicit AbsentBackend(std::string_view name) : name_(name) {}

  std::string_view name() const override { return name_; }
  std::optional<std::string> objection(const KernelOptions& /*options*/) const override {
    return {};
  }
  void probe() const override { refuse(); }
  std::shared_ptr<Device> device() const override { refuse(); }
  std::unique_ptr<Kernel> prepare(const KernelOptions& /*options*/,
                                  const SceneTraits& /*traits*/) const override {
    refuse();
  }
  GpuCode emit(const Target& /*target*/, const KernelOptions& /*options*/,
               const SceneTraits& /*traits*/) const override {
    refuse();
  }

 private:
  std::string_view name_;
};

}  // namespace

Cuda make_cuda(const MachineOptions& /*machine*/) {
  Cuda cuda;
  for (const char* name : {"aot", "nvrtc", "ptx", "lto"}) {
    cuda.backends.push_back(std::make_unique<AbsentBackend>(name));
  }
  cuda.device = []() -> std::shared_ptr<Device> { refuse(); };
  return cuda;
}

std::vector<Finding> check_cuda() { return {{"CUDA", "", no_toolkit()}}; }

ProfiledRange::ProfiledRange(const char* /*name*/) {}
ProfiledRange::~ProfiledRange() = default;

}  // namespace spherelab
