#include <algorithm>
#include <stdexcept>

#include "backends/accel/loose.h"
#include "backends/session/frame.h"
#include "scenes/model/projection.h"

namespace spherelab {
namespace {

kernel::Shading shading_of(const Settings& settings) {
  return {.integrator = settings.render.integrator,
          .max_bounces = settings.render.depth,
          .ao_distance = static_cast<float>(settings.render.ao_distance.value()),
          .background = settings.render.background,
          .seed = settings.render.seed,
          .jitter = is_jittered(settings.render) ? 1U : 0U,
          .aov = settings.render.aov,
          .target_distance = static_cast<float>(
              length(settings.camera.target.value() - settings.camera.eye.value()))};
}

kernel::Looks looks_of(const Settings& settings, const kernel::Camera& camera,
                       double target_distance) {
  const RenderSettings& render = settings.render;
  kernel::Looks looks{};
  if (render.outline)
    looks.outline_width = std::max(static_cast<float>(render.height) / 432, 1.25f);
  if (render.depth_cue) {
    const double reach = render.depth_cue_distance.value();
    looks.cue_start = static_cast<float>(target_distance - reach);
    looks.cue_rate = static_cast<float>(0.5 / reach);
  }
  if (render.floor) {
    const Vec3d up = normalize(settings.camera.upward());
    looks.has_floor = 1;
    looks.floor_normal = narrow(up);
    looks.floor_height =
        static_cast<float>(render.floor_at.value() - dot(widen(camera.eye.anchor), up));
  }
  return looks;
}

}  // namespace

Tally render_batch(Kernel& kernel, const DeviceScene& device_scene, const Settings& settings,
                   Film& film, const kernel::Batch& batch, const FrameOptions& options,
                   const Heartbeat& heartbeat) {
  const bool is_one_of_several =
      batch.first_sample > 0 || batch.sample_count < settings.render.samples;
  kernel::RenderParams params{.scene = device_scene.view(),
                              .camera = project(settings),
                              .shading = shading_of(settings),
                              .film = film.view(is_one_of_several),
                              .batch = batch,
                              .lane_shift = 0,
                              .count_rays = options.count_rays ? 1U : 0U,
                              .recording = options.recording,
                              .tiles = film.tiling().lists,
                              .shader = device_scene.shader_inputs()};
  if (settings.render.noise > 0) params.film.finished = film.adaptive().finished();
  params.looks = looks_of(settings, params.camera, params.shading.target_distance);
  aim(params.scene.geometry.loose, params.camera);

  if (&device_scene.device() != kernel.device().get() || &film.device() != kernel.device().get()) {
    throw std::invalid_argument("the scene or the film is on another device than the kernel");
  }
  if (!kernel.suits(traits_of(device_scene, settings))) {
    throw std::invalid_argument("the kernel was specialised for another scene or other settings");
  }
  if (params.scene.environment.exists() == settings.render.environment.empty()) {
    throw std::invalid_argument("the device scene does not have the settings' environment");
  }
  if (params.film.width != settings.render.width || params.film.height != settings.render.height) {
    throw std::invalid_argument("the film is not the size of the picture");
  }
  if (batch.sample_count == 0 || batch.row_count == 0 ||
      std::uint64_t{batch.first_row} + batch.row_count > settings.render.height) {
    throw std::invalid_argument("the batch is empty or outside the film");
  }
  const double kernel_ms = kernel.launch(params, heartbeat);
  const kernel::Counters counters = film.take_counters();
  return {kernel_ms, counters.rays, counters.non_finite};
}

}  // namespace spherelab
