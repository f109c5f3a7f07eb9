#include "backends/cuda/gpu.h"

#include <cuda_runtime_api.h>
#include <fmt/core.h>

#include <bit>
#include <thread>

#include "backends/cuda/gpu_steps.h"
#include "backends/errors.h"
#include "backends/stages.h"

namespace spherelab {
namespace {

CUdeviceptr device_address(const void* pointer) { return std::bit_cast<CUdeviceptr>(pointer); }

void check_started(cudaError_t result, std::string_view doing) {
  if (result == cudaSuccess) return;
  throw DeviceError(fmt::format("the GPU failed while {}: {} (CUDA error {})", doing,
                                cudaGetErrorString(result), static_cast<int>(result)));
}

}  // namespace

Gpu::Gpu(const Driver& driver, const GpuOptions& options) : driver_(driver), options_(options) {
  Stopwatch stopwatch;
  driver_.start();
  if (options.wraps_around) options_.ordinal %= std::max(driver_.device_count(), 1);
  const CUdevice device = driver_.device_at(options_.ordinal);
  info_ = {driver_.name_of(device), driver_.architecture_of(device), driver_.description()};
  if (const CUresult result = driver_.retain_context(&context_, device); result != CUDA_SUCCESS) {
    throw Unavailable({fmt::format("{} gives no context: {}", info_.name, driver_.describe(result)),
                       "See with nvidia-smi whether another program holds it, choose another GPU "
                       "with --device, or use --backend=cpu for the built-in kernel."});
  }
  startup_ms_ = stopwatch.lap();
}

const Driver& Gpu::driver() const {
  if (is_stuck_) throw DeviceError("the GPU is still running a kernel that timed out");
  driver_.check(driver_.set_context(context_), "making its context current");
  return driver_;
}

std::size_t Gpu::available_bytes() const {
  std::size_t free = 0;
  std::size_t total = 0;
  driver_.check(driver().get_memory_info(&free, &total), "measuring its memory");
  return free;
}

Memory Gpu::allocate(std::size_t bytes) {
  CUdeviceptr address = 0;
  const CUresult result = driver().allocate(&address, bytes);
  if (result == CUDA_ERROR_OUT_OF_MEMORY) refuse(bytes, "one more array");
  driver_.check(result, "allocating memory");
  return own(std::bit_cast<void*>(address),
             [release = driver_.free](void* block) { release(device_address(block)); });
}

void Gpu::write(void* destination, std::span<const std::byte> bytes) {
  driver_.check(driver().copy_to_device(device_address(destination), bytes.data(), bytes.size()),
                "receiving data");
}

void Gpu::read(const void* source, std::span<std::byte> bytes) {
  driver_.check(driver().copy_to_host(bytes.data(), device_address(source), bytes.size()),
                "sending data");
}

bool Gpu::can_read(const void* address) const {
  CUdeviceptr from_here = 0;
  return driver().describe_pointer(&from_here, CU_POINTER_ATTRIBUTE_DEVICE_POINTER,
                                   device_address(address)) == CUDA_SUCCESS &&
         from_here == device_address(address);
}

Memory Gpu::pin(std::span<std::byte> bytes) {
  // Where pinning is not allowed, reading is only slower.
  if (driver().pin(bytes.data(), bytes.size(), 0) != CUDA_SUCCESS) return {};
  return own<void>(bytes.data(), driver_.unpin);
}

Memory Gpu::adopt(void* state, void (*destroy)(void*)) { return own(state, destroy); }

void Gpu::wait_for(CUevent event) {
  const Driver& current = driver();
  Stopwatch stopwatch;
  // The time is taken before the question, whose answer another thread's loading may hold up.
  for (double seconds = 0; options_.timeout && current.query_event(event) == CUDA_ERROR_NOT_READY;
       seconds += stopwatch.lap() / 1000) {
    if (seconds > *options_.timeout) {
      is_stuck_ = true;
      throw DeviceError(fmt::format("the kernel timed out: one launch ran for more than {} s",
                                    *options_.timeout));
    }
    // A sleep outlasts a short launch.
    if (seconds > 0.05) std::this_thread::sleep_for(std::chrono::microseconds(50));
  }
  current.check(current.wait_for_event(event), "running the kernel");
}

void Gpu::run(const Step& step, std::uint32_t count) {
  driver();
  check_started(start_step(step, count), "starting a step");
}

template <class Item, class Start>
void Gpu::with_scratch(Start start, Item* items, std::uint32_t count, std::string_view doing) {
  driver();
  std::size_t bytes = 0;
  check_started(start(nullptr, bytes, items, count), doing);
  const Memory scratch = allocate(bytes);
  check_started(start(scratch.get(), bytes, items, count), doing);
  finish();
}

void Gpu::sort(kernel::Member* members, std::uint32_t count) {
  with_scratch(start_sort, members, count, "sorting");
}

void Gpu::sum_up(std::uint32_t* numbers, std::uint32_t count) {
  with_scratch(start_sum, numbers, count, "summing");
}

void Gpu::finish() { driver_.check(driver().synchronize(), "finishing its work"); }

std::shared_ptr<Gpu> LazyGpu::get() {
  const std::scoped_lock lock(mutex_);
  if (!gpu_) gpu_ = std::make_shared<Gpu>(load_(), options_);
  return gpu_;
}

}  // namespace spherelab
