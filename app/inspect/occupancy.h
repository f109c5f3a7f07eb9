#pragma once

#include <cstdint>
#include <string_view>

#include "backends/code/image_info.h"

namespace spherelab {

/// How full a kernel can keep a multiprocessor, with no dynamic shared memory.
struct Occupancy {
  std::uint32_t block_threads, blocks;
  double fraction;  ///< Of the warps that it has room for.
  /// "registers", "shared memory", "blocks" or "block size". Empty if it is full.
  std::string_view limit;
};

/// For sm_70 and newer.
Occupancy occupancy_of(const KernelInfo& kernel, std::uint32_t block_threads, int architecture);

/// What one multiprocessor has, at most.
std::uint32_t shared_memory_of(int architecture);

}  // namespace spherelab
