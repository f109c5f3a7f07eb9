#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "backends/backend.h"

// What nvcc made of the kernel when the program was built. The options' arithmetic must be one of
// the modes.

namespace spherelab {

/// Why no library for `lto` has this arithmetic or knowledge of the scene, or nothing if one does.
std::optional<std::string> objection_to_library(const KernelOptions& options);

/// The same for the code of `aot` and `ptx`, or for running nvcc on a user's kernel.
std::optional<std::string> objection_to_nvcc(const KernelOptions& options);

/// A fatbin of LTO-IR.
std::string_view prebuilt_library(const KernelOptions& options);

/// The newest architecture built in whose PTX a GPU of `architecture` can compile.
std::optional<int> prebuilt_ptx_for(int architecture);

/// The newest architecture built in whose machine code a GPU of `architecture` runs.
std::optional<int> prebuilt_cubin_for(int architecture);

/// `extension` is "ptx", "cubin" or "log".
std::string_view prebuilt_file(const KernelOptions& options, int architecture,
                               std::string_view extension);

/// Throws an InputError if none is built in.
GpuCode emit_prebuilt(const Target& target, const KernelOptions& options);

Obstacle no_prebuilt_code(int architecture);

/// The compiler and its flags.
BuildReport prebuilt_report(const KernelOptions& options);

}  // namespace spherelab
