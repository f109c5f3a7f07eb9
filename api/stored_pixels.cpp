#include "api/stored_pixels.h"

#include "api/callers_context.h"
#include "support/failure.h"

namespace spherelab {

StoredPixels::StoredPixels(std::shared_ptr<Device> device, const Film& film)
    : width_(film.size().first),
      height_(film.size().second),
      device_(std::move(device)),
      on_device_(film.copy()) {}

StoredPixels::~StoredPixels() {
  if (!device_) return;
  const CallersContext context;
  on_device_.reset();
  device_.reset();
}

const Image& StoredPixels::image() const {
  const std::scoped_lock lock(mutex_);
  if (!image_) {
    Image read(width_, height_);
    device_->read(on_device_.get(), std::as_writable_bytes(std::span(read.pixels)));
    image_ = std::move(read);
  }
  return *image_;
}

void StoredPixels::move_to_host() const {
  const std::scoped_lock lock(mutex_);
  image();
  on_device_.reset();
}

std::shared_ptr<float> StoredPixels::copy_on_device() const {
  const std::scoped_lock lock(mutex_);
  const std::size_t count = std::size_t{width_} * height_;
  DeviceArray<Rgba> copy = device_->make<Rgba>(count);
  if (on_device_) {
    device_->copy(copy.get(), on_device_.get(), count * sizeof(Rgba));
  } else {
    device_->write(copy.get(), std::as_bytes(std::span(image().pixels)));
  }
  device_->finish();
  auto* const first = reinterpret_cast<float*>(copy.get());
  return {first, [device = device_, kept = std::move(copy)](float* /*first*/) mutable {
            const CallersContext context;
            // The pool would lend it out again while a stream of the caller's still reads it.
            attempt([&] { device->finish(); });
            kept.reset();
            device.reset();
          }};
}

}  // namespace spherelab
