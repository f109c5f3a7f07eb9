#pragma once

#include <memory>
#include <string>
#include <vector>

#include "backends/backend.h"
#include "backends/compile/gpu_code.h"

namespace spherelab {

/// NVIDIA's run-time compiler. It needs no GPU.
class Nvrtc {
 public:
  /// Opens the library on first use. Throws Unavailable.
  static const Nvrtc& instance();
  ~Nvrtc();

  /// Such as "NVRTC 13.0".
  std::string name() const;

  /// What it took to open the library.
  double startup_ms() const { return startup_ms_; }

  /// Differs between any two releases, even those of one version number.
  const std::string& fingerprint() const { return fingerprint_; }

  /// What it compiles for, oldest first: 75 for sm_75.
  const std::vector<int>& architectures() const { return architectures_; }

  /// Every flag that `compile` needs to give `kind` for these options and this architecture.
  std::vector<std::string> flags(CodeKind kind, const KernelOptions& options,
                                 int architecture) const;

  /// Throws a BuildError that carries the compiler's messages.
  GpuCode compile(CodeKind kind, const std::string& source,
                  const std::vector<std::string>& flags) const;

 private:
  struct Api;

  Nvrtc();

  std::unique_ptr<const Api> api_;
  int major_ = 0, minor_ = 0;
  double startup_ms_ = 0;
  std::string fingerprint_;
  std::vector<int> architectures_;
};

}  // namespace spherelab
