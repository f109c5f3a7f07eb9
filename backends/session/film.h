#pragma once

#include <cstdint>
#include <memory>
#include <utility>
#include <vector>

#include "backends/accel/tiling.h"
#include "backends/device/device.h"
#include "backends/session/adaptive_sampling.h"
#include "kernels/params_layout.h"
#include "support/image/image.h"

namespace spherelab {

/// A picture in the making. It stays on its device until it is read.
class Film {
 public:
  Film(std::shared_ptr<Device> device, std::uint32_t width, std::uint32_t height);

  const Device& device() const { return *device_; }
  std::pair<std::uint32_t, std::uint32_t> size() const { return {width_, height_}; }

  /// The wide sums take twice the room of the picture, so they are made only when asked for.
  kernel::FilmView view(bool with_sums);

  /// For the device scene and camera of the samples that it has.
  Tiling& tiling() { return tiling_; }
  AdaptiveSampling& adaptive() { return adaptive_; }

  /// Where there is opacity, this film is a blend of two others: that of the whole scene, and that
  /// of
  /// the scene unveiled.
  std::pair<Film&, Film&> parts();

  /// What the kernels have counted since the last call.
  kernel::Counters take_counters();

  /// Fills the picture with NaN, so that a pixel which a kernel fails to write cannot pass as
  /// right.
  void erase();

  /// The picture as it is now, in more of the device's memory.
  DeviceArray<Rgba> copy() const;

  Image read() const;
  /// Into memory that the caller keeps, which has room for every pixel.
  void read(std::span<Rgba> pixels) const;
  Rgba read(PixelPosition at) const;

 private:
  std::size_t pixel_count() const { return std::size_t{width_} * height_; }

  std::shared_ptr<Device> device_;
  std::uint32_t width_, height_;
  DeviceArray<Rgba> pixels_;
  DeviceArray<kernel::PixelSum> sums_;
  DeviceArray<kernel::Counters> counters_;
  kernel::Counters taken_{};
  Tiling tiling_;
  AdaptiveSampling adaptive_;
  std::vector<Film> parts_;
};

}  // namespace spherelab
