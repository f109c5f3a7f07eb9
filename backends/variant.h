#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "backends/math_modes.h"

namespace spherelab {

/// The threads of one CUDA block.
struct BlockSize {
  std::uint32_t width, height;

  bool operator==(const BlockSize&) const = default;
};

struct KernelOptions {
  FloatOptions math;
  std::optional<BlockSize> block;
  std::optional<std::uint32_t> max_registers;

  bool operator==(const KernelOptions&) const = default;
};

/// A backend and its options, such as nvrtc:math=fast.
struct Variant {
  std::string backend;
  KernelOptions options;

  /// The shortest text that `parse_variant` reads back, with a math mode where one fits exactly.
  std::string name() const;

  bool operator==(const Variant&) const = default;
};

/// Reads NAME[:OPTION=VALUE]... Whether that backend exists is for the Registry to say.
Variant parse_variant(std::string_view text);

}  // namespace spherelab
