#include "app/compare/rig.h"

namespace spherelab {

SceneTraits Rig::traits(const Variant& variant) {
  return traits_of(worlds_.on(registry_.device_for(variant), scene_), scene_.shot);
}

Renderer& Rig::renderer(const Variant& variant) {
  for (const auto& [prepared_for, prepared] : renderers_) {
    if (prepared_for == variant) return *prepared;
  }
  return *renderers_.emplace_back(variant, registry_.prepare(variant, traits(variant))).second;
}

Picture Rig::render(const Variant& variant) {
  Renderer& prepared = renderer(variant);
  const World& world = worlds_.on(prepared.device(), scene_);
  Film film(prepared.device(), scene_.shot.width, scene_.shot.height);
  film.erase();
  Pacer pacer = cautious_pacer(world, scene_.shot);
  const Tally tally = render_frame(prepared, world, scene_.shot, film, pacer, options_for(variant));
  return {film.read(), tally};
}

RecordedFrame Rig::record(Variant variant, PixelPosition watched) {
  variant.options.records = true;
  Renderer& prepared = renderer(variant);
  return record_frame(prepared, worlds_.on(prepared.device(), scene_), scene_.shot, watched,
                      options_for(variant));
}

FrameOptions Rig::options_for(const Variant& variant) const {
  if (!progress_) return {};
  return {.on_progress = [this, variant](double fraction) { progress_(variant, fraction); }};
}

}  // namespace spherelab
