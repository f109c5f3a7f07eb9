#include "backends/estimate.h"

#include <algorithm>

#include "backends/frame.h"

namespace spherelab {
namespace {

double samples_in(const Shot& shot) { return 1.0 * shot.width * shot.height * shot.samples; }

}  // namespace

double estimate_ms(Renderer& renderer, const World& world, const Shot& shot) {
  // Just enough to fill a GPU.
  constexpr std::uint32_t kLongestSide = 512;
  constexpr std::uint32_t kMostSamples = 64;
  const std::uint32_t shrink = (std::max(shot.width, shot.height) - 1) / kLongestSide + 1;
  Shot thumbnail = shot;
  thumbnail.width = std::max(shot.width / shrink, 1U);
  thumbnail.height = std::max(shot.height / shrink, 1U);
  thumbnail.samples = std::min(shot.samples, kMostSamples);
  const double times_larger = samples_in(shot) / samples_in(thumbnail);
  if (times_larger < 25) return 0;

  Film film(renderer.device(), thumbnail.width, thumbnail.height);
  Pacer pacer = cautious_pacer(world, thumbnail);
  render_frame(renderer, world, thumbnail, film, pacer);  // Its cautious launches are slow.
  return times_larger * render_frame(renderer, world, thumbnail, film, pacer).kernel_ms;
}

std::optional<Variant> worthwhile_specialization(const Registry& registry, const Variant& chosen,
                                                 double kernel_ms) {
  // Both err on the side of not compiling; docs/performance.md has the measurements.
  constexpr double kCompileMs = 1000;
  constexpr double kShareSaved = 0.1;
  if (chosen.options.specialize || kernel_ms * kShareSaved < kCompileMs) return std::nullopt;
  KernelOptions options = chosen.options;
  options.specialize = true;
  for (const std::string_view name : registry.names()) {
    if (!registry.find(name).objection(options) && !registry.obstacle(name)) {
      return Variant{std::string(name), options};
    }
  }
  return std::nullopt;
}

}  // namespace spherelab
