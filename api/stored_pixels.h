#pragma once

#include <memory>
#include <mutex>
#include <optional>

#include "backends/session/film.h"

namespace spherelab {

/// A finished picture's pixels, on the host or still on the device that made them. Any thread may
/// use it.
class StoredPixels {
 public:
  explicit StoredPixels(Image image)
      : width_(image.width), height_(image.height), image_(std::move(image)) {}
  /// It copies the film within its `device`.
  StoredPixels(std::shared_ptr<Device> device, const Film& film);
  StoredPixels(const StoredPixels&) = delete;
  StoredPixels& operator=(const StoredPixels&) = delete;
  ~StoredPixels();

  std::uint32_t width() const { return width_; }
  std::uint32_t height() const { return height_; }

  const Image& image() const;

  /// Gives up the device's memory.
  void move_to_host() const;

  /// Only of one that began on a device. Letting go of it waits for all work there.
  std::shared_ptr<float> copy_on_device() const;

 private:
  std::uint32_t width_, height_;
  std::shared_ptr<Device> device_;
  mutable std::recursive_mutex mutex_;
  mutable DeviceArray<Rgba> on_device_;
  mutable std::optional<Image> image_;
};

}  // namespace spherelab
