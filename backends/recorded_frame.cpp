#include "backends/recorded_frame.h"

#include <algorithm>

namespace spherelab {

RecordedFrame record_frame(Renderer& renderer, const World& world, const Shot& shot,
                           PixelPosition watched, FrameOptions options) {
  constexpr std::uint32_t kMostEvents = 1U << 20;
  Device& device = *renderer.device();
  const std::size_t pixels = std::size_t{shot.width} * shot.height;
  const Memory routes = device.copy_of(std::vector<std::uint32_t>(pixels));
  const Memory events = device.allocate(kMostEvents * sizeof(kernel::Event));
  const Memory count = device.copy_of(std::vector<std::uint32_t>(1));
  options.recording = {.routes = static_cast<std::uint32_t*>(routes.get()),
                       .watched_pixel = watched.y * shot.width + watched.x,
                       .capacity = kMostEvents,
                       .events = static_cast<kernel::Event*>(events.get()),
                       .event_count = static_cast<std::uint32_t*>(count.get())};

  Film film(renderer.device(), shot.width, shot.height);
  Pacer pacer = cautious_pacer(world, shot);
  render_frame(renderer, world, shot, film, pacer, options);
  const std::uint32_t counted = device.fetch<std::uint32_t>(count, 1).front();
  return {film.read(), device.fetch<std::uint32_t>(routes, pixels),
          device.fetch<kernel::Event>(events, std::min(counted, kMostEvents)),
          counted <= kMostEvents};
}

}  // namespace spherelab
