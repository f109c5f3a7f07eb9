#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string_view>
#include <vector>

#include "backends/device/device.h"

namespace spherelab {

struct ClockReading {
  unsigned mhz;               ///< Of the multiprocessors.
  std::uint64_t reasons = 0;  ///< NVML's bits for what holds it down.
};

/// Gives nothing if the clock cannot be read.
using ClockReader = std::function<std::optional<ClockReading>()>;

/// Through NVML, which comes with the driver and is opened only now.
ClockReader nvml_clock(const DeviceInfo& gpu);

/// What a GPU's clock did while frames were timed.
struct ClockRecord {
  unsigned least_mhz = 0, most_mhz = 0;
  std::size_t readings = 0;  ///< 0 if nothing is known.
  std::size_t throttled_readings = 0;
  std::uint64_t reasons = 0;

  void add(const ClockReading& reading);
  /// Such as "power limit"; empty if it was never throttled.
  std::vector<std::string_view> causes() const;
};

}  // namespace spherelab
