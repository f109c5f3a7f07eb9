#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "backends/compile/build_report.h"
#include "backends/compile/gpu_code.h"
#include "support/errors.h"

// What nvcc made of the kernel when the program was built. The options' arithmetic must be one of
// the modes.

namespace spherelab {

/// Why no library for `lto` has this arithmetic or knowledge of the scene, or nothing if one does.
std::optional<std::string> objection_to_library(const KernelOptions& options);

/// Whether `aot` and `ptx` leave aside the code that was built in.
inline bool runs_nvcc(const KernelOptions& options) {
  return !options.user.kernel.empty() || !options.toolkit.empty();
}

/// The same for the code of `aot` and `ptx`, or for running nvcc on a user's kernel.
std::optional<std::string> objection_to_nvcc(const KernelOptions& options);

/// A fatbin of LTO-IR.
std::string_view prebuilt_library(const KernelOptions& options);

/// The newest architecture built in whose PTX a GPU of `architecture` can compile. The recording
/// kernel is built for the oldest alone.
std::optional<int> prebuilt_ptx_for(int architecture, const KernelOptions& options = {});

/// The newest architecture built in whose machine code a GPU of `architecture` runs.
std::optional<int> prebuilt_cubin_for(int architecture, const KernelOptions& options = {});

/// What ptxas said of the pipeline of `traits`, or else of them all. Empty if it built no code
/// that a GPU of `architecture` runs.
std::string prebuilt_log(const KernelOptions& options, const SceneTraits& traits, int architecture);

/// PTX has only the pipeline of `traits`, if they have one, and a cubin has them all. Throws an
/// InputError if none is built in.
GpuCode emit_prebuilt(const Target& target, const KernelOptions& options,
                      const SceneTraits& traits);

Obstacle no_prebuilt_code(int architecture);

/// The compiler and its flags.
BuildReport prebuilt_report(const KernelOptions& options);

}  // namespace spherelab
