#include "backends/session/estimate.h"

#include <algorithm>

#include "support/failure.h"

namespace spherelab {

double estimate_ms(Kernel& kernel, const DeviceScene& device_scene, const Settings& settings) {
  // Just enough to fill a GPU.
  constexpr std::uint32_t kLongestSide = 512;
  constexpr std::uint32_t kMostSamples = 64;
  const std::uint32_t shrink =
      (std::max(settings.render.width, settings.render.height) - 1) / kLongestSide + 1;
  Settings thumbnail = settings;
  thumbnail.render.width = std::max(settings.render.width / shrink, 1U);
  thumbnail.render.height = std::max(settings.render.height / shrink, 1U);
  thumbnail.render.samples = std::min(settings.render.samples, kMostSamples);
  const double times_larger = samples_in(settings) / samples_in(thumbnail);
  if (times_larger < 25) return 0;

  Film film(kernel.device(), thumbnail.render.width, thumbnail.render.height);
  RenderScheduler scheduler = cautious_scheduler(device_scene, thumbnail);
  // Its first, cautious launches are slow.
  render_frame(kernel, device_scene, thumbnail, film, scheduler);
  return times_larger * render_frame(kernel, device_scene, thumbnail, film, scheduler).kernel_ms;
}

std::optional<Variant> take_specialization(const Registry& registry, Renderer& renderer,
                                           double coming_ms) {
  // Both err on the side of not compiling; docs/performance.md has the measurements.
  constexpr double kCompileMs = 1000;
  constexpr double kShareSaved = 0.1;
  Variant faster{"auto", renderer.variant.options};
  faster.options.specialize = true;
  // Only strict builds have the same bits, so no other is changed in the middle of a job.
  const bool may_change = faster.options.math == FloatOptions{} || renderer.spent_ms == 0;
  if (!may_change || (renderer.spent_ms + coming_ms) * kShareSaved < kCompileMs)
    return std::nullopt;
  if (!std::exchange(renderer.may_specialize, false)) return std::nullopt;
  if (attempt([&] { faster = registry.resolve(faster); })) return std::nullopt;
  return faster;
}

}  // namespace spherelab
