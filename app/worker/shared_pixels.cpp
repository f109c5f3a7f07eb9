#include "app/worker/shared_pixels.h"

#include <sys/mman.h>

namespace spherelab {
namespace {

constexpr std::size_t kSlotPixels = std::size_t{SharedPixels::kMostSide} * SharedPixels::kMostSide;
constexpr std::size_t kSharedBytes = SharedPixels::kSlots * kSlotPixels * sizeof(kernel::Rgba8);

}  // namespace

SharedPixels::SharedPixels() : SharedPixels(memfd_create("spherelab-pixels", MFD_CLOEXEC)) {}

SharedPixels::SharedPixels(int descriptor) : file_(descriptor, "cannot make shared memory") {
  void* const address =
      ftruncate(descriptor, kSharedBytes) == 0
          ? mmap(nullptr, kSharedBytes, PROT_READ | PROT_WRITE, MAP_SHARED, descriptor, 0)
          : MAP_FAILED;
  if (address == MAP_FAILED)
    throw std::system_error(errno, std::generic_category(), "cannot map shared memory");
  mapping_ = {address, [](void* mapped) { munmap(mapped, kSharedBytes); }};
}

std::span<kernel::Rgba8> SharedPixels::slot(std::uint32_t index) const {
  return {static_cast<kernel::Rgba8*>(mapping_.get()) + index % kSlots * kSlotPixels, kSlotPixels};
}

}  // namespace spherelab
