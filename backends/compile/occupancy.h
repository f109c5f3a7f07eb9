#pragma once

#include <cstdint>

#include "backends/compile/traits.h"
#include "backends/compile/variant.h"

// Blocks and register limits that keep as many warps in flight as a GPU has room for. They go by
// its architecture, so that `kernel --arch` gives the code which that GPU would run.

namespace spherelab {

/// The most that one holds at a time.
struct Multiprocessor {
  std::uint32_t threads, blocks;
  std::uint32_t registers = 1U << 16;
};

Multiprocessor multiprocessor_of(int architecture);

/// The smallest that can fill a multiprocessor, since a block lasts as long as its slowest warp.
BlockSize block_for(int architecture, std::uint32_t registers_a_thread);

/// `options`, with the block and register limit that suit a specialised kernel where they give
/// none.
KernelOptions tuned_for(KernelOptions options, const SceneTraits& traits, int architecture);

}  // namespace spherelab
