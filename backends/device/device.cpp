#include "backends/device/device.h"

#include <fmt/core.h>

#include "support/errors.h"

namespace spherelab {

void Device::require(std::size_t bytes, std::string_view purpose) const {
  if (bytes > available_bytes()) refuse(bytes, purpose);
}

void Device::refuse(std::size_t bytes, std::string_view purpose) const {
  const auto megabytes = [](std::size_t count) { return static_cast<double>(count) / 1e6; };
  throw DeviceError(
      fmt::format("{} is out of memory: it needs {:.0f} MB for {}, and has {:.0f} MB free",
                  info().name, megabytes(bytes), purpose, megabytes(available_bytes())));
}

}  // namespace spherelab
