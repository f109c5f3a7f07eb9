#include "instruments/bench/gpu_clock.h"

#include <algorithm>
#include <array>

#include "support/process/shared_library.h"

namespace spherelab {
namespace {

/// NVML's other reasons are idleness and clocks that the user has set, which are no throttling.
constexpr std::array<std::pair<std::uint64_t, std::string_view>, 4> kThrottles{
    {{0x4, "power limit"},
     {0x20 | 0x40, "heat"},
     {0x80, "power brake"},
     {0x8, "hardware slowdown"}}};

}  // namespace

ClockReader nvml_clock(const DeviceInfo& gpu) {
  // Declared here, since not every toolkit has nvml.h. Each returns 0 for success.
  constexpr int kMultiprocessorClock = 1;
  const auto unknown = [] { return std::optional<ClockReading>(); };
  std::string error;
  const auto nvml = SharedLibrary::open("libnvidia-ml.so.1", error);
  if (!nvml) return unknown;
  const auto start = nvml->find<int (*)()>("nvmlInit_v2");
  const auto find = nvml->find<int (*)(const char*, void**)>("nvmlDeviceGetHandleByPciBusId_v2");
  const auto get_clock = nvml->find<int (*)(void*, int, unsigned*)>("nvmlDeviceGetClockInfo");
  using GetReasons = int (*)(void*, unsigned long long*);
  auto get_reasons = nvml->find<GetReasons>("nvmlDeviceGetCurrentClocksEventReasons");
  if (get_reasons == nullptr)  // Its name before driver 535.
    get_reasons = nvml->find<GetReasons>("nvmlDeviceGetCurrentClocksThrottleReasons");
  void* device = nullptr;
  if (start == nullptr || find == nullptr || get_clock == nullptr || get_reasons == nullptr ||
      start() != 0 || find(gpu.pci_address.c_str(), &device) != 0)
    return unknown;
  return [=]() -> std::optional<ClockReading> {
    unsigned mhz = 0;
    unsigned long long reasons = 0;
    if (get_clock(device, kMultiprocessorClock, &mhz) != 0 || get_reasons(device, &reasons) != 0)
      return std::nullopt;
    return ClockReading{mhz, reasons};
  };
}

void ClockRecord::add(const ClockReading& reading) {
  least_mhz = readings++ == 0 ? reading.mhz : std::min(least_mhz, reading.mhz);
  most_mhz = std::max(most_mhz, reading.mhz);
  reasons |= reading.reasons;
  const auto is_why = [&](const auto& throttle) { return (reading.reasons & throttle.first) != 0; };
  if (std::ranges::any_of(kThrottles, is_why)) ++throttled_readings;
}

std::vector<std::string_view> ClockRecord::causes() const {
  std::vector<std::string_view> names;
  for (const auto& [bits, name] : kThrottles) {
    if ((reasons & bits) != 0) names.push_back(name);
  }
  return names;
}

}  // namespace spherelab
