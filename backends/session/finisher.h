#pragma once

#include <optional>

#include "backends/session/denoiser.h"
#include "backends/session/device_scene.h"
#include "backends/session/film.h"

namespace spherelab {

struct FinishedFrame {
  Film& film;  ///< The one that was rendered, or else one that lasts until the next frame.
  ImageLayers layers = {};
  std::string denoiser = {};  ///< Its name, if the picture was denoised.
  Stages stages = {};
};

/// Throws what would keep a frame from being finished, so that no time goes into rendering it.
void require_finishable(const Settings& settings);

/// Does what FinishSettings ask. The rendered film stays as it is, so it can be refined further.
class Finisher {
 public:
  FinishedFrame finish(const std::shared_ptr<Device>& device, const DeviceScene& device_scene,
                       const Settings& settings, Film& film, const Heartbeat& heartbeat);

 private:
  std::optional<Denoiser> denoiser_;
  std::optional<Film> denoised_;
};

/// Puts `image` into `film`, which is made anew unless it has that size and is on `device`.
Film& load_film(std::optional<Film>& film, const std::shared_ptr<Device>& device,
                const Image& image);

}  // namespace spherelab
