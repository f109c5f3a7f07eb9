#include "backends/gpu/bound_call.h"

#include <utility>

#include "support/input_error.h"

namespace spherelab {

BoundCall::BoundCall(const Gpu& gpu, const Module& module, KernelCall call,
                     std::optional<Dim3> block)
    : gpu_(&gpu), call_(std::move(call)), block_(call_.block_under(block)) {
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
  const CallShape shape = call_.shape_for(scope, block_);
  const Driver& driver = gpu_->driver();
  constexpr std::uint64_t kSharedUnasked = 48 << 10;
  const std::uint32_t shared = shape.shared_bytes;
  if (shared > kSharedUnasked &&
      driver.set_attribute(function_, CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES,
                           static_cast<int>(shared)) != CUDA_SUCCESS) {
    throw InputError("{}: this GPU has no {} bytes of shared memory for a block", call_.place,
                     shared);
  }

  std::vector<std::string> arguments;
  for (const Record& argument : call_.arguments)
    blame(call_.place, [&] { argument.pack(scope, addresses, arguments.emplace_back()); });
  return [gpu = gpu_, function = function_, shape, arguments]() mutable {
    const auto& [grid, block, shared_bytes] = shape;
    std::vector<void*> pointers;
    pointers.reserve(arguments.size());
    for (std::string& bytes : arguments) pointers.push_back(bytes.data());
    const Driver& current = gpu->driver();
    current.check(current.launch(function, grid[0], grid[1], grid[2], block[0], block[1], block[2],
                                 shared_bytes, nullptr, pointers.data(), nullptr),
                  "starting a kernel");
  };
}

}  // namespace spherelab
