#include "backends/compile/occupancy.h"

#include <algorithm>

#include "kernels/shade/branch_stack.h"
#include "support/build_config.h"

namespace spherelab {
namespace {

constexpr std::uint32_t kBlockWidth = 8;
constexpr std::uint32_t kWarpSize = 32;

/// A thread's registers are handed out this many at a time.
constexpr std::uint32_t kRegisterGrain = 8;

/// Fewer registers let more warps hide each other's waits. Below this, spilling costs more.
std::uint32_t fewest_registers(const SceneTraits& traits, const FloatOptions& math) {
  using enum kernel::Feature;
  const std::uint32_t for_exact_division = math.prec_div ? kRegisterGrain : 0;
  if (traits.has(kSketch)) return 56;

  if (traits.has(kAmbientOcclusion)) return 48 + for_exact_division;
  if (traits.has(kStudio) && traits.has(kCrowd)) return 48 + for_exact_division;
  if (traits.has(kPath) && traits.has(kTree) && !traits.has(kGrid)) return 64 + for_exact_division;
  if (traits.has(kPath) && traits.has(kCrowd) && !traits.has(kLights)) return 56;
  return build::kMaxRegisters;
}

}  // namespace

Multiprocessor multiprocessor_of(int architecture) {
  if (architecture == 75) return {1024, 16};
  if (architecture == 86 || architecture == 87 || architecture == 88) return {1536, 16};
  if (architecture == 89 || architecture == 101 || architecture >= 110) return {1536, 24};
  return {2048, 32};
}

BlockSize block_for(int architecture, std::uint32_t registers_a_thread) {
  const Multiprocessor room = multiprocessor_of(architecture);
  const std::uint32_t grains = (std::max(registers_a_thread, 1U) - 1) / kRegisterGrain + 1;
  const std::uint32_t warps =
      std::min(room.threads, room.registers / (grains * kRegisterGrain)) / kWarpSize;
  const std::uint32_t warps_a_block = std::max((warps - 1) / room.blocks + 1, 2U);
  return {kBlockWidth, warps_a_block * kWarpSize / kBlockWidth};
}

KernelOptions tuned_for(KernelOptions options, const SceneTraits& traits, int architecture) {
  if (!options.specialize || options.user.is_given()) return options;
  // A sketch's blocks are over so soon that a GPU cannot start small ones fast enough.
  if (!options.block && traits.has(kernel::Feature::kSketch))
    options.block = {kBlockWidth, kernel::kSketchThreads / kBlockWidth};
  // Once all the threads that it can hold fit, a lower limit only spills.
  const Multiprocessor room = multiprocessor_of(architecture);
  const std::uint32_t plenty = room.registers / room.threads / kRegisterGrain * kRegisterGrain;
  if (!options.max_registers)
    options.max_registers = std::max(fewest_registers(traits, options.math), plenty);
  // A warp that covers a squarer patch of the picture shares more of its tile's list.
  if (!options.block && traits.has(kernel::Feature::kCrowd)) {
    const BlockSize block = block_for(architecture, *options.max_registers);
    options.block = {block.width / 2, block.height * 2};
  }
  return options;
}

}  // namespace spherelab
