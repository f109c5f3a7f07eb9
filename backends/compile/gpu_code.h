#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "backends/traits.h"
#include "backends/variant.h"

namespace spherelab {

/// What a compiler made of the kernel.
struct GpuCode {
  std::string image;  ///< A cubin, or PTX text.
  std::string log;

  bool operator==(const GpuCode&) const = default;
};

/// `options`, with the block and register limit that suit a specialised kernel where they give
/// none.
KernelOptions tuned_for(KernelOptions options, const SceneTraits& traits);

/// The options' register limit, or else the one that the kernel is tuned for.
std::uint32_t register_limit(const KernelOptions& options);

/// The flags that give `options`. nvcc and NVRTC spell them alike.
std::vector<std::string> compiler_flags(const KernelOptions& options);

/// Bytes of spill stores, according to the verbose report of ptxas in `log`.
std::optional<int> spill_bytes(std::string_view log);

/// `log` without that report.
std::string warnings_in(std::string_view log);

}  // namespace spherelab
