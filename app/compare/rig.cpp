#include "app/compare/rig.h"

namespace spherelab {

Renderer& Rig::renderer(const Variant& variant) {
  for (const auto& [prepared_for, prepared] : renderers_) {
    if (prepared_for == variant) return *prepared;
  }
  return *renderers_.emplace_back(variant, registry_.prepare(variant)).second;
}

Picture Rig::render(const Variant& variant) {
  Renderer& prepared = renderer(variant);
  const World& world = world_on(prepared.device());
  Film film(prepared.device(), scene_.shot.width, scene_.shot.height);
  film.erase();
  Pacer pacer = cautious_pacer(world, scene_.shot);
  const Tally tally = render_frame(prepared, world, scene_.shot, film, pacer, options_for(variant));
  return {film.read(), tally};
}

RecordedFrame Rig::record(Variant variant, PixelPosition watched) {
  variant.options.records = true;
  Renderer& prepared = renderer(variant);
  return record_frame(prepared, world_on(prepared.device()), scene_.shot, watched,
                      options_for(variant));
}

const World& Rig::world_on(const std::shared_ptr<Device>& device) {
  return worlds_.try_emplace(device.get(), device, scene_).first->second;
}

FrameOptions Rig::options_for(const Variant& variant) const {
  if (!progress_) return {};
  return {.on_progress = [this, variant](double fraction) { progress_(variant, fraction); }};
}

}  // namespace spherelab
