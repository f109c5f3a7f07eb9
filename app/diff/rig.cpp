#include "app/diff/rig.h"

namespace spherelab {

SceneTraits Rig::traits(const Variant& variant) {
  return traits_of(device_scenes_.on(registry_.device_for(variant), scene_), scene_.settings);
}

Kernel& Rig::kernel(const Variant& variant) {
  for (const auto& [prepared_for, prepared] : kernels_) {
    if (prepared_for == variant) return *prepared;
  }
  return *kernels_.emplace_back(variant, registry_.prepare(variant, traits(variant))).second;
}

Picture Rig::render(const Variant& variant) {
  Kernel& prepared = kernel(variant);
  const DeviceScene& device_scene = device_scenes_.on(prepared.device(), scene_);
  Film film(prepared.device(), scene_.settings.render.width, scene_.settings.render.height);
  film.erase();
  RenderScheduler scheduler = cautious_scheduler(device_scene, scene_.settings);
  const Tally tally =
      render_frame(prepared, device_scene, scene_.settings, film, scheduler, options_for(variant));
  return {film.read(), tally};
}

RecordedFrame Rig::record(Variant variant, PixelPosition watched) {
  variant.options.records = true;
  Kernel& prepared = kernel(variant);
  return record_frame(prepared, device_scenes_.on(prepared.device(), scene_), scene_.settings,
                      watched, options_for(variant));
}

FrameOptions Rig::options_for(const Variant& variant) const {
  if (!progress_) return {};
  return {.on_progress = [this, variant](double fraction) { progress_(variant, fraction); }};
}

}  // namespace spherelab
