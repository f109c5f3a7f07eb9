#include "backends/session/recorded_frame.h"

#include <algorithm>

namespace spherelab {

RecordedFrame record_frame(Session& session, Variant variant, PixelPosition watched,
                           FrameOptions options) {
  constexpr std::uint32_t kMostEvents = 1U << 20;
  variant.options.records = true;
  Device& device = *session.renderer(variant).kernel->device();
  const std::size_t pixels = session.settings().render.pixel_count();
  const auto routes = device.copy_of(std::vector<std::uint32_t>(pixels));
  const auto events = device.make<kernel::Event>(kMostEvents);
  const auto count = device.copy_of(std::vector<std::uint32_t>(1));
  options.recording = {.routes = routes.get(),
                       .watched_pixel = watched.y * session.settings().render.width + watched.x,
                       .capacity = kMostEvents,
                       .events = events.get(),
                       .event_count = count.get()};

  Image image = session.picture(variant, options).image;
  const std::uint32_t counted = device.fetch(count.get());
  return {std::move(image), device.fetch(routes.get(), pixels),
          device.fetch(events.get(), std::min(counted, kMostEvents)), counted <= kMostEvents};
}

}  // namespace spherelab
