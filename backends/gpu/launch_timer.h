#pragma once

#include <memory>
#include <utility>

#include "backends/device/cuda/gpu.h"

namespace spherelab {

/// Times launches on the default stream by the GPU's own clock.
class LaunchTimer {
 public:
  explicit LaunchTimer(std::shared_ptr<Gpu> gpu) : gpu_(std::move(gpu)) {}

  /// Waits for what `start` launches, and returns its milliseconds. Throws a DeviceError.
  template <class Start>
  double time(const Start& start) const {
    const Driver& driver = gpu_->driver();
    driver.check(driver.record_event(started_.get(), nullptr), "starting a timer");
    start();
    driver.check(driver.record_event(finished_.get(), nullptr), "running the kernel");
    gpu_->wait_for(finished_.get());
    float ms = 0;
    driver.check(driver.time_between_events(&ms, started_.get(), finished_.get()),
                 "reading a timer");
    return ms;
  }

 private:
  using Event = std::shared_ptr<CUevent_st>;

  /// Waiting for it puts the thread to sleep.
  Event make_event() const {
    const Driver& driver = gpu_->driver();
    CUevent event = nullptr;
    driver.check(driver.create_event(&event, CU_EVENT_BLOCKING_SYNC), "making a timer");
    return gpu_->own(event, driver.destroy_event);
  }

  std::shared_ptr<Gpu> gpu_;
  Event started_ = make_event();
  Event finished_ = make_event();
};

}  // namespace spherelab
