#pragma once

#include <atomic>
#include <functional>
#include <memory>
#include <mutex>

#include "backends/device/cuda/driver.h"
#include "backends/device/device.h"

namespace spherelab {

/// One GPU, through its primary context, which the Runtime API and a host application share.
/// The context is kept until the process ends: releasing it is slow, and so is making it again.
class Gpu final : public Device, public std::enable_shared_from_this<Gpu> {
 public:
  /// Throws Unavailable.
  Gpu(const Driver& driver, const GpuOptions& options);

  Gpu(const Gpu&) = delete;
  Gpu& operator=(const Gpu&) = delete;
  ~Gpu() override;

  const DeviceInfo& info() const override { return info_; }
  std::size_t available_bytes() const override;
  Memory allocate(std::size_t bytes) override;
  void write(void* destination, std::span<const std::byte> bytes) override;
  void read(const void* source, std::span<std::byte> bytes) override;
  void copy(void* destination, const void* source, std::size_t bytes) override;
  bool can_read(const void* address) const override;
  Memory pin(std::span<std::byte> bytes) override;
  Memory adopt(void* state, void (*destroy)(void*)) override;
  void run(const Step& step, std::uint32_t count) override;
  void sort(kernel::Member* members, std::uint32_t count) override;
  void sort(KeyedValues& items, std::uint32_t count, std::uint32_t bits) override;
  void exclusive_scan(std::uint32_t* numbers, std::uint32_t count) override;
  void finish() override;

  const GpuOptions& options() const { return options_; }

  /// Throws a DeviceError on a fault or a timeout. Only the end of the process stops the kernel
  /// then.
  void wait_for(CUevent event);

  /// Every backend needs the steps, which nvcc built in. With no machine code for this GPU, the
  /// driver must compile them; this throws Unavailable if it cannot.
  void try_a_step();

  /// What it took to start the driver and make the context.
  double startup_ms() const { return startup_ms_; }

  /// The driver, with this GPU's context current on the calling thread.
  const Driver& driver() const;

  /// Owns a driver's `handle`, and gives it to `release` in this GPU's context.
  template <class Resource, class Release>
  std::shared_ptr<Resource> own(Resource* handle, Release release) const {
    return {handle, [gpu = shared_from_this(), release](Resource* resource) {
              if (gpu->is_stuck_) return;  // Releasing would wait for the kernel.
              // After a fault these fail too, and nothing is left to free.
              gpu->driver_.set_context(gpu->context_);
              release(resource);
            }};
  }

 private:
  void open_pool(CUdevice device);
  std::size_t pooled_bytes(CUmemPool_attribute which) const;
  void trim_pool(std::size_t spare_bytes);
  template <class Start>
  void with_scratch(std::string_view doing, const Start& start);

  Driver driver_;
  GpuOptions options_;
  std::atomic<bool> is_stuck_ = false;
  bool shares_host_memory_ = false;
  CUcontext context_ = nullptr;
  CUmemoryPool pool_ = nullptr;  ///< Null on a GPU that has no pools.
  DeviceInfo info_;
  double startup_ms_ = 0;
};

/// The GPU that the CUDA backends share, opened when one first needs it.
class LazyGpu {
 public:
  LazyGpu(std::function<Driver()> load, const GpuOptions& options)
      : load_(std::move(load)), options_(options) {}

  /// Throws Unavailable.
  std::shared_ptr<Gpu> get();

  /// The same at once where there is no driver. It does not wake the GPU.
  void require_driver() const { load_(); }

 private:
  std::function<Driver()> load_;
  GpuOptions options_;
  std::mutex mutex_;
  std::shared_ptr<Gpu> gpu_;
};

}  // namespace spherelab
