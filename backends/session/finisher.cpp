#include "backends/session/finisher.h"

#include "backends/session/layer_pass.h"
#include "scenes/settings/table.h"
#include "support/input_error.h"

namespace spherelab {

void require_finishable(const Settings& settings) {
  if (!settings.finish.denoise) return;
  if (settings.render.aov != Aov::kColor) {
    throw InputError("--denoise is for light, and --aov {} shows none; give --denoise=false",
                     kAovNames.of(settings.render.aov));
  }
  Oidn::get();
}

FinishedFrame Finisher::finish(const std::shared_ptr<Device>& device,
                               const DeviceScene& device_scene, const Settings& settings,
                               Film& film, const Heartbeat& heartbeat) {
  require_finishable(settings);
  Stopwatch stopwatch;
  Stages stages;
  ImageLayers layers;
  if (settings.finish.layers.any()) {
    layers = trace_layers(*device, device_scene, settings, heartbeat);
    stages.push_back({"layers", stopwatch.lap()});
  }
  if (!settings.finish.denoise) return {film, std::move(layers), "", stages};

  const ImageLayers guides = trace_guides(*device, device_scene, settings, heartbeat);
  stages.push_back({"guides", stopwatch.lap()});
  if (!denoiser_) denoiser_.emplace();
  Film& denoised = load_film(denoised_, device, denoiser_->denoise(film.read(), guides, heartbeat));
  stages.push_back({"denoise", stopwatch.lap()});
  return {denoised, std::move(layers), denoiser_->name(), stages};
}

Film& load_film(std::optional<Film>& film, const std::shared_ptr<Device>& device,
                const Image& image) {
  if (!film || &film->device() != device.get() ||
      film->size() != std::pair(image.width, image.height))
    film.emplace(device, image.width, image.height);
  device->write(film->view(false).pixels, std::as_bytes(std::span(image.pixels)));
  return *film;
}

}  // namespace spherelab
