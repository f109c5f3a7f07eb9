#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "backends/code/architecture.h"

// What a cubin or a PTX text holds. Names are as the driver wants them: mangled.

namespace spherelab {

/// Why nobody can tell how much stack a kernel needs.
enum class UnboundedStack {
  kIndirectCalls,  ///< Through a pointer or a virtual function, which may lead back to the caller.
  kDynamic,        ///< It uses alloca, or ptxas gave up for a reason that it does not record.
  kRecursion,
};

struct KernelInfo {
  std::string name;
  std::vector<std::uint32_t> parameter_sizes;
  std::optional<std::uint32_t> max_threads;  ///< In a block: its __launch_bounds__.
  std::optional<UnboundedStack> unbounded_stack;
  std::vector<std::string> unresolved;  ///< Functions that it calls, and that nothing defines.

  // Only a cubin has these.
  std::vector<std::string> callees;  ///< Directly or not.
  std::uint32_t registers = 0;
  std::uint32_t stack_bytes = 0;   ///< With its callees', as far as that is bounded.
  std::uint32_t shared_bytes = 0;  ///< Static, and without what the driver reserves.
};

/// A __constant__ or __device__ variable.
struct VariableInfo {
  std::string name;
  std::uint64_t size;
};

struct ImageInfo {
  ImageKind kind = ImageKind::kCubin;
  Architecture architecture;
  std::string compiler;         ///< Such as "ptxas 13.0.88"; empty if it does not say.
  int toolkit = 0;              ///< 130 for CUDA 13.0; 0 if it does not say.
  int ptx_version = 0;          ///< 87 for `.version 8.7`.
  bool is_relocatable = false;  ///< A cubin of -rdc=true, which is yet to be linked.
  std::vector<KernelInfo> kernels;
  std::vector<VariableInfo> variables;
  std::vector<std::string> unresolved;
};

}  // namespace spherelab
