#include "app/inspect/occupancy.h"

#include <algorithm>
#include <array>

#include "backends/compile/occupancy.h"

namespace spherelab {
namespace {

/// How many pieces of `size` fit in `room`, which is handed out in `grain`s.
std::uint32_t pieces_in(std::uint64_t room, std::uint64_t size, std::uint64_t grain) {
  if (size == 0) return UINT16_MAX;
  return static_cast<std::uint32_t>(room / ((size + grain - 1) / grain * grain));
}

}  // namespace

std::uint32_t shared_memory_of(int architecture) {
  if (architecture < 80) return (architecture == 75 ? 64U : 96U) << 10;
  if (architecture == 80 || architecture == 87) return 164 << 10;
  return (architecture >= 90 && architecture < 120 ? 228U : 100U) << 10;
}

Occupancy occupancy_of(const KernelInfo& kernel, std::uint32_t block_threads, int architecture) {
  constexpr std::uint32_t kLanes = 32, kSchedulers = 4;
  const Multiprocessor room = multiprocessor_of(architecture);
  const std::uint32_t warps = (block_threads + kLanes - 1) / kLanes;
  // A warp's registers all come from one scheduler's share.
  const std::uint32_t warps_by_registers =
      kSchedulers *
      pieces_in(room.registers / kSchedulers, std::uint64_t{kernel.registers} * kLanes, 256);
  const bool is_before_ampere = architecture < 80;
  const std::uint64_t shared = std::uint64_t{kernel.shared_bytes} + (is_before_ampere ? 0 : 1024);

  struct Limit {
    std::uint32_t blocks;
    std::string_view name;
  };
  const Limit least = std::ranges::min(
      std::array<Limit, 4>{
          {{room.threads / kLanes / warps, "block size"},
           {room.blocks, "blocks"},
           {warps_by_registers / warps, "registers"},
           {pieces_in(shared_memory_of(architecture), shared, is_before_ampere ? 256 : 128),
            "shared memory"}}},
      {}, &Limit::blocks);
  const std::uint32_t threads = least.blocks * warps * kLanes;
  return {block_threads, least.blocks, static_cast<double>(threads) / room.threads,
          threads == room.threads ? "" : least.name};
}

}  // namespace spherelab
