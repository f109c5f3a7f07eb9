#include "backends/compile/jit_link.h"
#include "backends/compile/nvrtc.h"
#include "backends/compile/prebuilt.h"
#include "backends/gpu/gpu_backend.h"
#include "backends/nvrtc/nvrtc_backend.h"

namespace spherelab {
namespace {

class LtoBackend final : public NvrtcBackend {
 public:
  using NvrtcBackend::NvrtcBackend;

  std::string_view name() const override { return "lto"; }

  std::optional<std::string> objection(const KernelOptions& options) const override {
    if (!options.user.kernel.empty()) {
      if (!is_compiled_kernel(options.user.kernel)) return std::nullopt;
      return "lto takes source, and compiled code with --link; ptx takes a compiled kernel";
    }
    if (!options.user.is_given() && options.instructs_compiler())
      return "lto's library was built in, so a define, flag or toolkit needs a file of yours; "
             "nvrtc compiles it anew";
    return objection_to_library(options);
  }

 private:
  void load_compilers() const override {
    Nvrtc::instance();
    JitLink::instance();
  }

  GpuCode compile(const Target& target, const KernelOptions& options, const SceneTraits& traits,
                  BuildReport& report) const override {
    return toolchain().with_linker(target, options, traits, report);
  }
};

}  // namespace

std::unique_ptr<Backend> make_lto_backend(const GpuSetting& setting) {
  return std::make_unique<LtoBackend>(setting);
}

}  // namespace spherelab
