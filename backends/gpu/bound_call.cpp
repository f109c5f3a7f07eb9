#include "backends/gpu/bound_call.h"

#include <utility>

#include "support/input_error.h"

namespace spherelab {
namespace {

std::uint32_t threads_in(const Dim3& block) { return block[0] * block[1] * block[2]; }

Dim3 block_of(const KernelCall& call, std::optional<BlockSize> asked) {
  const bool is_flat = call.extent.size() == 1;
  if (!asked) return call.block.value_or(is_flat ? Dim3{64, 1, 1} : Dim3{8, 8, 1});
  if (call.counts_blocks) {
    throw InputError("{}: block= would not fit this grid; give threads in its place", call.place);
  }
  return is_flat ? Dim3{asked->width * asked->height, 1, 1} : Dim3{asked->width, asked->height, 1};
}

}  // namespace

BoundCall::BoundCall(const Gpu& gpu, const Module& module, KernelCall call,
                     std::optional<BlockSize> block)
    : gpu_(&gpu), call_(std::move(call)), block_(block_of(call_, block)) {
  const Driver& driver = gpu.driver();
  driver.check(driver.get_function(&function_, module.get(), call_.kernel.c_str()),
               "loading a kernel");
  const int most = attribute(CU_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK);
  if (std::cmp_greater(threads_in(block_), most)) {
    throw InputError(
        "{}: a block of {} threads is too large: the kernel's {} registers, or its "
        "__launch_bounds__, allow {}",
        call_.place, threads_in(block_), attribute(CU_FUNC_ATTRIBUTE_NUM_REGS), most);
  }
}

std::function<void()> BoundCall::with(const FormulaScope& scope, const Addresses& addresses) const {
  constexpr Dim3 kMostBlocks{INT32_MAX, UINT16_MAX, UINT16_MAX};
  Dim3 grid{1, 1, 1};
  Dim3 block = block_;
  for (std::size_t axis = 0; axis < call_.extent.size(); ++axis) {
    const std::uint64_t unit = call_.counts_blocks ? 1 : block[axis];
    const std::uint64_t count = call_.extent[axis].of(scope, 1, kMostBlocks[axis] * unit);
    grid[axis] = static_cast<std::uint32_t>((count - 1) / unit + 1);
    // So `threads = 1` is one thread, and not a block of them.
    if (!call_.block && count < unit) block[axis] = static_cast<std::uint32_t>(count);
  }

  const Driver& driver = gpu_->driver();
  constexpr std::uint64_t kSharedUnasked = 48 << 10;
  const std::uint64_t shared = call_.shared_bytes ? call_.shared_bytes->of(scope, 0, INT32_MAX) : 0;
  if (shared > kSharedUnasked &&
      driver.set_attribute(function_, CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES,
                           static_cast<int>(shared)) != CUDA_SUCCESS) {
    throw InputError("{}: this GPU has no {} bytes of shared memory for a block", call_.place,
                     shared);
  }

  std::vector<std::string> arguments;
  for (const Record& argument : call_.arguments)
    blame(call_.place, [&] { argument.pack(scope, addresses, arguments.emplace_back()); });
  return [gpu = gpu_, function = function_, grid, block, shared, arguments]() mutable {
    std::vector<void*> pointers;
    pointers.reserve(arguments.size());
    for (std::string& bytes : arguments) pointers.push_back(bytes.data());
    const Driver& current = gpu->driver();
    current.check(current.launch(function, grid[0], grid[1], grid[2], block[0], block[1], block[2],
                                 static_cast<unsigned>(shared), nullptr, pointers.data(), nullptr),
                  "starting a kernel");
  };
}

}  // namespace spherelab
