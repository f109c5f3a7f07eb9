#include "backends/cuda/gpu.h"

#include <fmt/core.h>

#include <array>
#include <bit>

#include "backends/build_config.h"
#include "backends/compile/prebuilt.h"
#include "backends/cuda/module.h"
#include "backends/errors.h"
#include "backends/stages.h"

namespace spherelab {
namespace {

CUdeviceptr device_address(const void* pointer) { return std::bit_cast<CUdeviceptr>(pointer); }

double megabytes(std::size_t bytes) { return static_cast<double>(bytes) / 1e6; }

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

Memory Gpu::allocate(std::size_t bytes) {
  CUdeviceptr address = 0;
  const CUresult result = driver().allocate(&address, bytes);
  std::size_t free = 0;
  std::size_t total = 0;
  if (result == CUDA_ERROR_OUT_OF_MEMORY &&
      driver_.get_memory_info(&free, &total) == CUDA_SUCCESS) {
    throw DeviceError(
        fmt::format("{} is out of memory: {:.0f} MB more are needed, and {:.0f} of "
                    "{:.0f} MB are free",
                    info_.name, megabytes(bytes), megabytes(free), megabytes(total)));
  }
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

void Gpu::develop(const kernel::DevelopParams& params) {
  if (!develop_kernel_) {
    develop_kernel_ = load_module(shared_from_this(), prebuilt_develop_kernel(info_.architecture),
                                  "spherelab_develop", build::kMaxRegisters)
                          .kernel;
  }
  constexpr std::uint32_t kThreads = 256;
  kernel::DevelopParams argument = params;
  develop_kernel_->start(
      {(params.width * params.height + kThreads - 1) / kThreads, 1, {kThreads, 1}}, &argument);
}

std::shared_ptr<Gpu> LazyGpu::get() {
  const std::scoped_lock lock(mutex_);
  if (!gpu_) gpu_ = std::make_shared<Gpu>(load_(), ordinal_);
  return gpu_;
}

}  // namespace spherelab
