#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "backends/compile/gpu_code.h"
#include "backends/compile/user_code.h"
#include "support/process/shared_library.h"

namespace spherelab {

/// NVIDIA's run-time compiler. It needs no GPU.
class Nvrtc {
 public:
  /// Opens the library on first use: the usual one, or that in `toolkit`. Throws Unavailable.
  static const Nvrtc& instance(const std::string& toolkit = "");

  /// Of any release. Throws Unavailable.
  explicit Nvrtc(const SharedLibrary& library) : Nvrtc([&] { return library; }, true) {}
  ~Nvrtc();

  /// Such as "NVRTC 13.0".
  std::string name() const;

  std::pair<int, int> version() const { return {major_, minor_}; }
  std::filesystem::path path() const;

  /// What it took to open the library.
  double startup_ms() const { return startup_ms_; }

  /// Differs between any two releases, even those of one version number, and with their headers.
  const std::string& fingerprint() const { return fingerprint_; }

  /// What it compiles for, oldest first: 75 for sm_75.
  const std::vector<int>& architectures() const { return architectures_; }

  /// Every flag that `compile` needs for this target and these options.
  std::vector<std::string> flags(const Target& target, const KernelOptions& options) const;

  /// A user's unit gets the headers that nvcc would have. Throws a BuildError that carries the
  /// compiler's messages.
  GpuCode compile(CodeKind kind, const Unit& unit, std::vector<std::string> flags) const;

 private:
  struct Api;

  Nvrtc(const std::function<SharedLibrary()>& open, bool was_named);

  GpuCode compile_once(CodeKind kind, const Unit& unit, std::vector<std::string> flags) const;

  std::unique_ptr<const Api> api_;
  int major_ = 0, minor_ = 0;
  double startup_ms_ = 0;
  std::string fingerprint_;
  std::vector<int> architectures_;
  std::vector<std::filesystem::path> include_folders_;  ///< The toolkit's.
};

}  // namespace spherelab
