#include "backends/session/callers_centers.h"

#include <algorithm>
#include <bit>

#include "support/input_error.h"
#include "support/limits.h"

namespace spherelab {
namespace {

void require_readable(const Device& device, const kernel::Centers& centers, std::uint32_t count) {
  const std::int64_t down = (count - 1) * centers.stride;
  const std::int64_t across = 2 * centers.axis_stride;
  const std::int64_t size = centers.are_doubles ? sizeof(double) : sizeof(float);
  // Either stride may be negative.
  const std::int64_t before = std::min<std::int64_t>(down, 0) + std::min<std::int64_t>(across, 0);
  const std::int64_t bytes = (std::abs(down) + std::abs(across) + 1) * size;
  const std::byte* const first = static_cast<const std::byte*>(centers.numbers) + before * size;
  if (!device.can_read(first) || !device.can_read(first + bytes - 1))
    throw InputError("the centres are not {} bytes that {} can read", bytes, device.info().name);
  if (std::bit_cast<std::int64_t>(first) % size != 0)
    throw InputError("the centres' address is not a multiple of {} bytes", size);
}

}  // namespace

void take_centers(Device& device, const kernel::Centers& centers, std::uint32_t count,
                  kernel::Sphere* spheres) {
  if (count == 0) return;
  require_readable(device, centers, count);
  device.finish();  // They may still be being written, on any stream.
  const auto wild = device.make_zeroed<std::uint32_t>(1);
  device.run(
      kernel::FindWildCenter{centers, static_cast<float>(limits::kLargestLength), wild.get()},
      count);
  if (const std::uint32_t found = device.fetch(wild.get()); found != 0) {
    throw InputError("sphere {}: center must be finite, and within {:g}", ~found,
                     limits::kLargestLength);
  }
  device.run(kernel::MoveSpheres{centers, spheres}, count);
  device.finish();
}

}  // namespace spherelab
