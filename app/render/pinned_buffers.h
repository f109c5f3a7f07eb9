#pragma once

#include <cstddef>
#include <deque>
#include <future>
#include <memory>

#include "backends/device/device.h"

namespace spherelab {

/// A few blocks of host memory that are lent in turn, for copies to and from a device. A GPU
/// reaches pinned memory several times as fast as any other, but pinning costs more than it saves
/// on one copy.
class PinnedBuffers {
 public:
  /// Aligned to a page. It is given back when its last copy goes, on any thread.
  using Loan = std::shared_ptr<std::byte>;

  /// Returns at once: other threads make the buffers. With no `device` they are not pinned.
  PinnedBuffers(const std::shared_ptr<Device>& device, std::size_t count, std::size_t bytes);

  std::size_t bytes_each() const { return bytes_; }

  /// Waits for the buffer that was lent longest ago. For one thread at a time.
  Loan borrow();

 private:
  struct Buffer;

  std::size_t bytes_;
  std::deque<std::future<std::shared_ptr<Buffer>>> turns_;
};

}  // namespace spherelab
