#pragma once

#include <functional>
#include <memory>
#include <mutex>

#include "backends/cuda/driver.h"
#include "backends/device.h"

namespace spherelab {

/// One GPU, through its primary context, which the Runtime API and a host application share.
/// The context is kept until the process ends: releasing it is slow, and so is making it again.
class Gpu final : public Device, public std::enable_shared_from_this<Gpu> {
 public:
  /// Throws Unavailable.
  Gpu(const Driver& driver, int ordinal);

  const DeviceInfo& info() const override { return info_; }
  std::size_t available_bytes() const override;
  Memory allocate(std::size_t bytes) override;
  void write(void* destination, std::span<const std::byte> bytes) override;
  void read(const void* source, std::span<std::byte> bytes) override;
  Memory pin(std::span<std::byte> bytes) override;
  void run(const Step& step, std::uint32_t count) override;
  void sort(kernel::Member* members, std::uint32_t count) override;
  void sum_up(std::uint32_t* numbers, std::uint32_t count) override;
  void finish() override;

  int ordinal() const { return ordinal_; }

  /// As CUDA counts: 13000 for 13.0.
  int driver_version() const { return driver_version_; }

  /// What it took to start the driver and make the context.
  double startup_ms() const { return startup_ms_; }

  /// The driver, with this GPU's context current on the calling thread.
  const Driver& driver() const;

  /// Owns a driver's `handle`, and gives it to `release` in this GPU's context.
  template <class Resource, class Release>
  std::shared_ptr<Resource> own(Resource* handle, Release release) const {
    return {handle, [gpu = shared_from_this(), release](Resource* resource) {
              // After a fault these fail too, and nothing is left to free.
              gpu->driver_.set_context(gpu->context_);
              release(resource);
            }};
  }

 private:
  void start_driver();
  CUdevice find_device() const;

  template <class Item, class Start>
  void with_scratch(Start start, Item* items, std::uint32_t count, std::string_view doing);

  Driver driver_;
  int ordinal_;
  int driver_version_ = 0;
  CUcontext context_ = nullptr;
  DeviceInfo info_;
  double startup_ms_ = 0;
};

/// The GPU that the CUDA backends share, opened when one first needs it.
class LazyGpu {
 public:
  LazyGpu(std::function<Driver()> load, int ordinal) : load_(std::move(load)), ordinal_(ordinal) {}

  /// Throws Unavailable.
  std::shared_ptr<Gpu> get();

 private:
  std::function<Driver()> load_;
  int ordinal_;
  std::mutex mutex_;
  std::shared_ptr<Gpu> gpu_;
};

}  // namespace spherelab
