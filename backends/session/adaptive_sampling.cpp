#include "backends/session/adaptive_sampling.h"

#include <algorithm>
#include <bit>

namespace spherelab {
namespace {

kernel::Patches patches_of(const RenderSettings& render) {
  constexpr std::uint32_t kSide = kernel::Patches::kSide;
  return {render.width, render.height, (render.width - 1) / kSide + 1,
          (render.height - 1) / kSide + 1};
}

}  // namespace

std::uint32_t fewest_samples(const RenderSettings& render) {
  if (render.min_samples) return std::bit_ceil(*render.min_samples);
  // What covers a share of a pixel changes it by as much, and shows only after about the inverse of
  // that many samples. The cap must still leave room to save some.
  constexpr std::uint32_t kFewest = 16;
  const double wanted = std::min(1 / render.noise, render.samples / 4.0);
  return std::max(std::bit_floor(static_cast<std::uint32_t>(wanted)), kFewest);
}

AdaptiveSampling::AdaptiveSampling(Device& device, const RenderSettings& render)
    : patches_(patches_of(render)),
      noise_(render.noise),
      first_review_(fewest_samples(render) / 2),
      finished_(device.make_zeroed<std::uint32_t>(render.pixel_count())),
      earlier_(device.make<kernel::Rgba>(render.pixel_count())),
      squared_errors_(device.make<float>(render.pixel_count())),
      patch_means_(device.make<float>(std::size_t{patches_.across} * patches_.down)),
      pixels_left_(render.pixel_count()) {}

std::uint32_t AdaptiveSampling::next_review(std::uint32_t samples) const {
  return std::max(std::bit_ceil(samples + 1), first_review_);
}

void AdaptiveSampling::review(Device& device, const kernel::Rgba* pixels, std::uint32_t samples) {
  const std::uint32_t count = patches_.width * patches_.height;
  const bool is_first = samples == first_review_;
  device.run(kernel::EstimateErrors{pixels, finished_.get(), earlier_.get(),
                                    is_first ? nullptr : squared_errors_.get()},
             count);
  if (is_first) return device.finish();
  device.run(kernel::AverageOverPatches{squared_errors_.get(), patches_, patch_means_.get()},
             patches_.across * patches_.down);
  const auto left = device.make_zeroed<kernel::uint64>(1);
  device.run(kernel::FinishCleanPixels{squared_errors_.get(), patch_means_.get(), patches_,
                                       static_cast<float>(noise_ * noise_), samples,
                                       finished_.get(), left.get()},
             count);
  pixels_left_ = device.fetch(left.get());
}

}  // namespace spherelab
