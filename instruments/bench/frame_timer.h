#pragma once

#include "backends/session/session.h"
#include "instruments/bench/scene_bench.h"

namespace spherelab {

/// Times the frames of one device, and does between them what must not be timed.
class FrameTimer {
 public:
  FrameTimer(Session& session, std::shared_ptr<Device> device, const BenchPlan& plan);

  /// Renders, and returns the kernel's milliseconds.
  double time(Renderer& renderer);

  bool flushes() const { return flush_words_ > 0; }
  /// Nothing for the CPU.
  const std::optional<ClockRecord>& clock() const { return clock_; }

 private:
  Session& session_;
  std::shared_ptr<Device> device_;
  std::uint32_t flush_words_ = 0;
  DeviceArray<std::uint32_t> flush_array_;
  ClockReader read_clock_;
  std::optional<ClockRecord> clock_;
  double until_reading_ms_ = 0;
};

}  // namespace spherelab
