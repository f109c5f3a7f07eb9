#pragma once

#include <functional>
#include <optional>

#include "backends/compile/build_report.h"
#include "backends/compile/code_cache.h"
#include "backends/compile/user_code.h"

namespace spherelab {

/// The ways from source to GPU code at run time, behind one cache. None needs a GPU. Each says in
/// `report` what it did, and throws a BuildError with the compiler's messages, or Unavailable.
class Toolchain {
 public:
  explicit Toolchain(const std::optional<std::filesystem::path>& cache_folder)
      : cache_(cache_folder) {}

  GpuCode with_nvrtc(const Target& target, const KernelOptions& options, const SceneTraits& traits,
                     BuildReport& report) const;

  /// NVRTC compiles a user's kernel, or else the entry point and the shader for nvcc's library, and
  /// nvJitLink joins that to the user's links.
  GpuCode with_linker(const Target& target, const KernelOptions& options, const SceneTraits& traits,
                      BuildReport& report) const;

  /// A user's kernel that is compiled already is only read. One that has links gives only a cubin.
  GpuCode with_nvcc(const Target& target, const KernelOptions& options, const SceneTraits& traits,
                    BuildReport& report) const;

  /// What nvcc made when the program was built, or else what it makes now: of a user's kernel, or
  /// of a recording kernel that was left out.
  GpuCode from_nvcc(const Target& target, const KernelOptions& options, const SceneTraits& traits,
                    BuildReport& report) const;

 private:
  GpuCode cached(std::string_view compiler, const std::vector<std::string>& flags, const Unit& unit,
                 const KernelOptions& options, BuildReport& report,
                 const std::function<GpuCode()>& compile) const;

  std::optional<CodeCache> cache_;
};

}  // namespace spherelab
