#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "backends/compile/link_input.h"
#include "support/process/shared_library.h"

namespace spherelab {

/// nvJitLink, NVIDIA's run-time linker. It needs no GPU.
class JitLink {
 public:
  /// Opens the library on first use: the usual one, or that in `toolkit`. Throws Unavailable, also
  /// if it is older than nvcc or NVRTC.
  static const JitLink& instance(const std::string& toolkit = "");

  /// For code whose newest compiler is of the release `needed`. Throws Unavailable.
  JitLink(const SharedLibrary& library, std::pair<int, int> needed);
  ~JitLink();

  /// Such as "nvJitLink 13.0".
  std::string name() const;
  std::pair<int, int> version() const;
  std::filesystem::path path() const;

  /// The link generates the code, so it needs the floating-point options again: without them it
  /// fuses whatever its inputs were compiled with.
  std::vector<std::string> flags(const Target& target, const KernelOptions& options) const;

  /// Optimises the LTO-IR among `inputs` as one program. PTX can be had only if all of them have
  /// some. Throws a BuildError.
  GpuCode link(CodeKind kind, const std::vector<LinkInput>& inputs,
               const std::vector<std::string>& flags) const;

 private:
  struct Api;

  std::unique_ptr<const Api> api_;
};

}  // namespace spherelab
