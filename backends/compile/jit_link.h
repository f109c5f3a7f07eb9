#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "backends/compile/gpu_code.h"

namespace spherelab {

/// nvJitLink, NVIDIA's run-time linker. It needs no GPU.
class JitLink {
 public:
  /// Opens the library on first use. Throws Unavailable, also if it is older than nvcc or NVRTC.
  static const JitLink& instance();
  ~JitLink();

  /// Such as "nvJitLink 13.0".
  std::string name() const;
  std::filesystem::path path() const;

  /// The link generates the code, so it needs the floating-point options again: without them it
  /// fuses whatever its inputs were compiled with.
  std::vector<std::string> flags(const Target& target, const KernelOptions& options) const;

  /// Optimises a fatbin of LTO-IR and NVRTC's LTO-IR as one program. Throws a BuildError.
  GpuCode link(CodeKind kind, std::string_view library, std::string_view module,
               const std::vector<std::string>& flags) const;

 private:
  struct Api;

  JitLink();

  std::unique_ptr<const Api> api_;
};

}  // namespace spherelab
