#pragma once

#include <cstdint>

#include "backends/device/device.h"
#include "scenes/model/settings.h"

namespace spherelab {

/// The samples that every pixel gets before `noise` may stop it, if the cap allows. As
/// `min_samples`, it makes a lower cap give the picture as it was at that many samples.
std::uint32_t fewest_samples(const RenderSettings& render);

/// Which pixels of a film still need samples. They are judged only when all of them have a power of
/// two, so the picture does not depend on how the work in between is split.
class AdaptiveSampling {
 public:
  AdaptiveSampling() = default;
  AdaptiveSampling(Device& device, const RenderSettings& render);

  /// The number of samples, above `samples`, at which `review` is next due.
  std::uint32_t next_review(std::uint32_t samples) const;

  /// Finishes the clean ones of `pixels`, which have `samples`.
  void review(Device& device, const kernel::Rgba* pixels, std::uint32_t samples);

  const std::uint32_t* finished() const { return finished_.get(); }
  std::uint64_t pixels_left() const { return pixels_left_; }

 private:
  kernel::Patches patches_{};
  double noise_ = 0;
  std::uint32_t first_review_ = 0;  ///< It has nothing to compare with, and only keeps the picture.
  DeviceArray<std::uint32_t> finished_;
  DeviceArray<kernel::Rgba> earlier_;
  DeviceArray<float> squared_errors_, patch_means_;
  std::uint64_t pixels_left_ = 0;
};

}  // namespace spherelab
