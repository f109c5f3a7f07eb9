#include "backends/cuda/gpu.h"

#include <cuda_runtime_api.h>
#include <fmt/core.h>

#include <array>
#include <bit>

#include "backends/build_config.h"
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

Gpu::Gpu(const Driver& driver, int ordinal) : driver_(driver), ordinal_(ordinal) {
  Stopwatch stopwatch;
  start_driver();
  const CUdevice device = find_device();

  std::array<char, 256> name{};
  driver_.check(driver_.get_device_name(name.data(), name.size(), device), "giving its name");
  info_.name = name.data();
  const auto attribute = [&](CUdevice_attribute which) {
    int value = 0;
    driver_.check(driver_.get_device_attribute(&value, which, device), "describing itself");
    return value;
  };
  info_.architecture = 10 * attribute(CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR) +
                       attribute(CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR);

  if (const CUresult result = driver_.retain_context(&context_, device); result != CUDA_SUCCESS) {
    throw Unavailable({fmt::format("{} gives no context: {}", info_.name, driver_.describe(result)),
                       "See with nvidia-smi whether another program holds it, choose another GPU "
                       "with --device, or use --backend=cpu."});
  }
  startup_ms_ = stopwatch.lap();
}

void Gpu::start_driver() {
  driver_.check(driver_.get_version(&driver_version_), "giving its driver's version");
  info_.driver =
      fmt::format("{}{}for CUDA {}.{}", driver_.release, driver_.release.empty() ? "" : " ",
                  driver_version_ / 1000, driver_version_ % 1000 / 10);
  if (driver_version_ / 1000 < build::kCudaMajor) {
    throw Unavailable({fmt::format("the driver is {}, and this program was built with CUDA {}",
                                   info_.driver, build::kCudaVersion),
                       "Update the driver, build with an older toolkit, or use --backend=cpu."});
  }
  const CUresult result = driver_.init(0);
  if (result == CUDA_ERROR_NO_DEVICE) {
    throw Unavailable({"the driver finds no GPU",
                       "Check nvidia-smi and CUDA_VISIBLE_DEVICES, or use --backend=cpu."});
  }
  if (result != CUDA_SUCCESS) {
    throw Unavailable(
        {fmt::format("the driver does not start: {}", driver_.describe(result)),
         "Check nvidia-smi (an updated driver needs a reboot), or use --backend=cpu."});
  }
}

CUdevice Gpu::find_device() const {
  int count = 0;
  driver_.check(driver_.count_devices(&count), "counting devices");
  if (ordinal_ >= count) {
    throw Unavailable({fmt::format("there is no GPU {}; CUDA sees {}", ordinal_, count),
                       "--device counts from 0, in CUDA's order, which need not be nvidia-smi's."});
  }
  CUdevice device = 0;
  driver_.check(driver_.get_device(&device, ordinal_), "being selected");
  return device;
}

const Driver& Gpu::driver() const {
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

Memory Gpu::pin(std::span<std::byte> bytes) {
  // Where pinning is not allowed, reading is only slower.
  if (driver().pin(bytes.data(), bytes.size(), 0) != CUDA_SUCCESS) return {};
  return own<void>(bytes.data(), driver_.unpin);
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
  if (!gpu_) gpu_ = std::make_shared<Gpu>(load_(), ordinal_);
  return gpu_;
}

}  // namespace spherelab
