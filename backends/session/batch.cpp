#include "backends/session/batch.h"

#include <stdexcept>

#include "backends/accel/loose.h"
#include "scenes/model/projection.h"

namespace spherelab {
namespace {

kernel::Shading shading_of(const Settings& settings) {
  return {.integrator = settings.render.integrator,
          .max_bounces = settings.render.depth,
          .ao_distance = static_cast<float>(settings.render.ao_distance.value()),
          .background = settings.render.background,
          .seed = settings.render.seed,
          .jitter = is_jittered(settings) ? 1U : 0U,
          .aov = settings.render.aov,
          .target_distance = static_cast<float>(
              length(settings.camera.target.value() - settings.camera.eye.value()))};
}

}  // namespace

Tally render_batch(Kernel& kernel, const DeviceScene& device_scene, const Settings& settings,
                   const RenderRequest& request, Film& film) {
  const kernel::Batch& batch = request.batch;
  kernel::RenderParams params{.scene = device_scene.view(),
                              .camera = project(settings),
                              .shading = shading_of(settings),
                              .film = film.view(request.keep_sums || batch.first_sample > 0),
                              .batch = batch,
                              .lane_shift = 0,
                              .count_rays = request.count_rays ? 1U : 0U,
                              .recording = request.recording,
                              .tiles = request.tiles};
  aim(params.scene.geometry.loose, params.camera);

  if (&device_scene.device() != kernel.device().get() || &film.device() != kernel.device().get()) {
    throw std::invalid_argument("the scene or the film is on another device than the kernel");
  }
  if (!kernel.suits(traits_of(device_scene, settings))) {
    throw std::invalid_argument("the kernel was specialised for another scene or other settings");
  }
  if (params.film.width != settings.render.width || params.film.height != settings.render.height) {
    throw std::invalid_argument("the film is not the size of the picture");
  }
  if (batch.sample_count == 0 || batch.row_count == 0 ||
      std::uint64_t{batch.first_row} + batch.row_count > settings.render.height) {
    throw std::invalid_argument("the batch is empty or outside the film");
  }
  const double kernel_ms = kernel.launch(params, request.heartbeat);
  const kernel::Counters counters = film.take_counters();
  return {kernel_ms, counters.rays, counters.non_finite};
}

}  // namespace spherelab
