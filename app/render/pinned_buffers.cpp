#include "app/render/pinned_buffers.h"

#include <sys/mman.h>

#include <cstring>
#include <new>

namespace spherelab {
namespace {

/// Pinning works on whole pages, so these are shared with nothing else.
Memory own_pages(std::size_t bytes) {
  void* const pages =
      mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (pages == MAP_FAILED) throw std::bad_alloc();
  madvise(pages, bytes, MADV_HUGEPAGE);  // Fewer to fault in and to pin, where Linux agrees.
  // The driver would fault them in as well, but holding a lock that rendering needs.
  std::memset(pages, 0, bytes);
  return {pages, [bytes](void* start) { munmap(start, bytes); }};
}

}  // namespace

struct PinnedBuffers::Buffer {
  Memory pages, pin;

  std::byte* start() const { return static_cast<std::byte*>(pages.get()); }
};

PinnedBuffers::PinnedBuffers(const std::shared_ptr<Device>& device, std::size_t count,
                             std::size_t bytes)
    : bytes_(bytes) {
  while (turns_.size() < count) {
    turns_.push_back(std::async(std::launch::async, [device, bytes] {
      auto buffer = std::make_shared<Buffer>();
      buffer->pages = own_pages(bytes);
      if (device) buffer->pin = device->pin({buffer->start(), bytes});
      return buffer;
    }));
  }
}

PinnedBuffers::Loan PinnedBuffers::borrow() {
  const std::shared_ptr<Buffer> buffer = turns_.front().get();
  turns_.pop_front();
  const auto given_back = std::make_shared<std::promise<std::shared_ptr<Buffer>>>();
  turns_.push_back(given_back->get_future());
  return {buffer->start(), [buffer, given_back](std::byte*) { given_back->set_value(buffer); }};
}

}  // namespace spherelab
