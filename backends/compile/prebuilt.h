#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "backends/backend.h"

// What nvcc made of the kernel when the program was built. The options' arithmetic must be one of
// the modes.

namespace spherelab {

/// Why no prebuilt code has this arithmetic or knowledge of the scene, or nothing if some does.
std::optional<std::string> objection_to_prebuilt(const KernelOptions& options);

/// The newest architecture built in whose PTX a GPU of `architecture` can compile.
std::optional<int> prebuilt_ptx_for(int architecture);

/// The newest architecture built in whose machine code a GPU of `architecture` runs.
std::optional<int> prebuilt_cubin_for(int architecture);

/// `extension` is "ptx", "cubin" or "log".
std::string_view prebuilt_file(const KernelOptions& options, int architecture,
                               std::string_view extension);

/// The code for a GPU of `architecture`. Throws an InputError if none is built in.
std::string emit_prebuilt(CodeKind kind, const KernelOptions& options, int architecture);

Obstacle no_prebuilt_code(int architecture);

/// The compiler and its flags.
BuildReport prebuilt_report(const KernelOptions& options);

}  // namespace spherelab
