#include "backends/device/cuda/gpu.h"

#include <cuda_runtime_api.h>
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <bit>
#include <thread>

#include "backends/device/architecture.h"
#include "backends/device/cuda/gpu_steps.h"
#include "support/build_config.h"
#include "support/errors.h"
#include "support/host_memory.h"
#include "support/stages.h"

namespace spherelab {
namespace {

// Larger arrays come straight from the driver, and go back to it at once.
constexpr std::size_t kLargestPooled = std::size_t{1} << 28;
constexpr std::size_t kSpareInPool = std::size_t{1} << 29;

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
  driver_.require_supported(device);
  shares_host_memory_ = driver_.attribute_of(device, CU_DEVICE_ATTRIBUTE_INTEGRATED) != 0;
  info_ = {
      driver_.name_of(device), driver_.architecture_of(device), driver_.description(),
      static_cast<std::size_t>(driver_.attribute_of(device, CU_DEVICE_ATTRIBUTE_L2_CACHE_SIZE))};
  if (std::array<char, 32> address{};
      driver_.get_pci_address(address.data(), address.size(), device) == CUDA_SUCCESS)
    info_.pci_address = address.data();
  if (const CUresult result = driver_.retain_context(&context_, device); result != CUDA_SUCCESS) {
    throw Unavailable({fmt::format("{} gives no context: {}", info_.name, driver_.describe(result)),
                       "See with nvidia-smi whether another program holds it, choose another GPU "
                       "with --device, or use --backend=cpu for the built-in kernel."});
  }
  open_pool(device);
  startup_ms_ = stopwatch.lap();
}

Gpu::~Gpu() {
  if (pool_ != nullptr && !is_stuck_) driver_.destroy_pool(pool_);
}

/// Builders take and return dozens of arrays, and without a pool that would be most of their time.
void Gpu::open_pool(CUdevice device) {
  if (driver().attribute_of(device, CU_DEVICE_ATTRIBUTE_MEMORY_POOLS_SUPPORTED) == 0) return;
  CUmemPoolProps properties{};
  properties.allocType = CU_MEM_ALLOCATION_TYPE_PINNED;
  properties.location.type = CU_MEM_LOCATION_TYPE_DEVICE;
  properties.location.id = options_.ordinal;
  driver_.check(driver_.create_pool(&pool_, &properties), "making a pool of memory");
  cuuint64_t kept = UINT64_MAX;  // This counts what is in use too, so `finish` trims it instead.
  driver_.check(driver_.configure_pool(pool_, CU_MEMPOOL_ATTR_RELEASE_THRESHOLD, &kept),
                "making a pool of memory");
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
  // There the driver counts cached files as taken, though they give way.
  if (shares_host_memory_) free = std::max(free, std::min(available_host_bytes(), total));
  if (pool_ == nullptr) return free;
  const std::size_t reserved = pooled_bytes(CU_MEMPOOL_ATTR_RESERVED_MEM_CURRENT);
  return free + reserved - std::min(pooled_bytes(CU_MEMPOOL_ATTR_USED_MEM_CURRENT), reserved);
}

std::size_t Gpu::pooled_bytes(CUmemPool_attribute which) const {
  cuuint64_t bytes = 0;
  driver_.check(driver_.describe_pool(pool_, which, &bytes), "measuring its memory");
  return bytes;
}

void Gpu::trim_pool(std::size_t spare_bytes) {
  const std::size_t kept = pooled_bytes(CU_MEMPOOL_ATTR_USED_MEM_CURRENT) + spare_bytes;
  if (pooled_bytes(CU_MEMPOOL_ATTR_RESERVED_MEM_CURRENT) <= kept) return;
  driver_.check(driver_.trim_pool(pool_, kept), "freeing memory");
}

Memory Gpu::allocate(std::size_t bytes) {
  CUdeviceptr address = 0;
  if (pool_ != nullptr && bytes <= kLargestPooled &&
      driver().allocate_from_pool(&address, bytes, pool_, nullptr) == CUDA_SUCCESS) {
    return own(std::bit_cast<void*>(address), [release = driver_.free_to_pool](void* block) {
      release(device_address(block), nullptr);
    });
  }
  CUresult result = driver().allocate(&address, bytes);
  if (result == CUDA_ERROR_OUT_OF_MEMORY && pool_ != nullptr) {
    finish();
    trim_pool(0);
    result = driver_.allocate(&address, bytes);
  }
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

void Gpu::copy(void* destination, const void* source, std::size_t bytes) {
  driver_.check(driver().copy_on_device(device_address(destination), device_address(source), bytes),
                "copying data");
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
  // A thread that sleeps wakes late, and with cold caches. That is not worth a shorter wait.
  constexpr double kShortWait = 0.0005;
  const Driver& current = driver();
  Stopwatch stopwatch;
  // The time is taken before the question, whose answer another thread's loading may hold up.
  for (double seconds = 0; current.query_event(event) == CUDA_ERROR_NOT_READY;
       seconds += stopwatch.lap() / 1000) {
    if (seconds < kShortWait) continue;
    if (!options_.timeout) break;
    if (seconds > *options_.timeout) {
      is_stuck_ = true;
      throw DeviceError(fmt::format("the kernel timed out: one launch ran for more than {} s",
                                    *options_.timeout));
    }
    // Naps grow with the wait, so they add little to it.
    std::this_thread::sleep_for(std::chrono::duration<double>(std::min(seconds / 16, 0.002)));
  }
  current.check(current.wait_for_event(event), "running the kernel");
}

void Gpu::run(const Step& step, std::uint32_t count) {
  check_started(driver().start_step(step, count), "starting a step");
}

void Gpu::try_a_step() {
  if (cubin_for(info_.architecture, build::kArchitectures)) return;
  Stopwatch stopwatch;
  const auto word = make<std::uint32_t>(1);
  const cudaError_t result = driver().start_step(kernel::Clear{word.get()}, 1);
  startup_ms_ += stopwatch.lap();
  if (result == cudaSuccess) return;
  throw Unavailable(
      {fmt::format("the code built in with CUDA {} does not start on {}: {} (CUDA error {})",
                   build::kCudaVersion, info_.name, cudaGetErrorString(result),
                   static_cast<int>(result)),
       fmt::format("Update the driver, build with -DSPHERELAB_CUDA_ARCHITECTURES={} and a toolkit "
                   "that knows it, or use --backend=cpu for the built-in kernel.",
                   info_.architecture)});
}

template <class Start>
void Gpu::with_scratch(std::string_view doing, const Start& start) {
  driver();
  std::size_t bytes = 0;
  check_started(start(nullptr, bytes), doing);
  const Memory scratch = allocate(bytes);  // Freeing it waits for the work, or comes after it.
  check_started(start(scratch.get(), bytes), doing);
}

void Gpu::sort(kernel::Member* members, std::uint32_t count) {
  with_scratch("sorting", [&](void* scratch, std::size_t& bytes) {
    return start_sort(scratch, bytes, members, count);
  });
}

void Gpu::sort(KeyedValues& items, std::uint32_t count, std::uint32_t bits) {
  if (count == 0) return;
  const KeyedValues spare{make<std::uint32_t>(count), make<std::uint32_t>(count)};
  int result = 0;
  with_scratch("sorting", [&](void* scratch, std::size_t& bytes) {
    return start_radix_sort(scratch, bytes, {items.keys.get(), spare.keys.get()},
                            {items.values.get(), spare.values.get()}, count, bits, result);
  });
  if (result == 1) items = spare;
}

void Gpu::exclusive_scan(std::uint32_t* numbers, std::uint32_t count) {
  with_scratch("summing", [&](void* scratch, std::size_t& bytes) {
    return start_sum(scratch, bytes, numbers, count);
  });
}

void Gpu::finish() {
  driver_.check(driver().synchronize(), "finishing its work");
  if (pool_ != nullptr) trim_pool(kSpareInPool);
}

std::shared_ptr<Gpu> LazyGpu::get() {
  const std::scoped_lock lock(mutex_);
  if (!gpu_) {
    auto opened = std::make_shared<Gpu>(load_(), options_);
    opened->try_a_step();
    gpu_ = std::move(opened);
  }
  return gpu_;
}

}  // namespace spherelab
