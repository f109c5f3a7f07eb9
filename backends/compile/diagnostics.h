#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "backends/compile/gpu_code.h"
#include "backends/compile/user_code.h"

// What is added to the messages of NVIDIA's compilers, or changed in them.

namespace spherelab {

void replace_all(std::string& text, std::string_view from, std::string_view to);

/// A failed build's `log`, with names demangled, and advice if it lacks a function.
std::string with_advice(std::string_view log);

/// Compiles a unit as C++17, and a user's that does not parse so as C++20, unless the flags name a
/// standard. Neither takes all that the other does. If both fail, the fewer errors are thrown.
GpuCode in_either_standard(const Unit& unit, const std::vector<std::string>& flags,
                           const std::function<GpuCode(const std::vector<std::string>&)>& compile);

/// The compilers make the paths in line information absolute. This gives the user's as they were
/// typed, and the built-in ones as kernels/...
std::string with_plain_paths(std::string_view ptx, const UserCode& code);

/// About double-precision arithmetic, and functions that are called but not defined.
std::string warnings_about(const std::string& ptx);

/// Throws a BuildError if `ptx` calls a function that it does not define.
void require_resolved(const std::string& ptx);

/// A macro that `source` never mentions is likely a slip, and would pass for a harmless change.
std::string idle_macros_warning(const KernelOptions& options, std::string_view source);

/// In GLSL, a variable outside any function is each pixel's own, and in CUDA it is not.
std::string shared_variables_warning(const std::string& ptx);

}  // namespace spherelab
