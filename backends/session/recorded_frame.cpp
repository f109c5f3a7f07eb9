#include "backends/session/recorded_frame.h"

#include <algorithm>

namespace spherelab {

RecordedFrame record_frame(Kernel& kernel, const DeviceScene& device_scene,
                           const Settings& settings, PixelPosition watched, FrameOptions options) {
  constexpr std::uint32_t kMostEvents = 1U << 20;
  Device& device = *kernel.device();
  const std::size_t pixels = std::size_t{settings.render.width} * settings.render.height;
  const auto routes = device.copy_of(std::vector<std::uint32_t>(pixels));
  const auto events = device.make<kernel::Event>(kMostEvents);
  const auto count = device.copy_of(std::vector<std::uint32_t>(1));
  options.recording = {.routes = routes.get(),
                       .watched_pixel = watched.y * settings.render.width + watched.x,
                       .capacity = kMostEvents,
                       .events = events.get(),
                       .event_count = count.get()};

  Film film(kernel.device(), settings.render.width, settings.render.height);
  RenderScheduler scheduler = cautious_scheduler(device_scene, settings);
  render_frame(kernel, device_scene, settings, film, scheduler, options);
  const std::uint32_t counted = device.fetch(count.get());
  return {film.read(), device.fetch(routes.get(), pixels),
          device.fetch(events.get(), std::min(counted, kMostEvents)), counted <= kMostEvents};
}

}  // namespace spherelab
