#include "backends/session/layer_pass.h"

#include <algorithm>

#include "backends/accel/loose.h"
#include "backends/device/profiler.h"
#include "backends/session/render_scheduler.h"
#include "scenes/model/projection.h"
#include "support/host_memory.h"
#include "support/parallel.h"

namespace spherelab {
namespace {

constexpr std::uint32_t kMostLayerSamples = 64;
constexpr std::uint32_t kMostGuideSamples = 16;
constexpr std::uint32_t kMostGuideBounces = 6;

kernel::TraceLayers layer_step(const DeviceScene& device_scene, const Settings& settings) {
  kernel::TraceLayers step{};
  step.scene = device_scene.view();
  step.camera = project(settings);
  step.background = settings.render.background;
  step.width = settings.render.width;
  step.seed = settings.render.seed;
  step.is_jittered = is_jittered(settings.render);
  step.knows_media = settings.render.integrator == Integrator::kPath;
  aim(step.scene.geometry.loose, step.camera);
  return step;
}

/// Takes `samples` of each pixel, and hands the pixels to `take` in order.
template <class Take>
void trace_in_runs(Device& device, kernel::TraceLayers step, std::size_t pixel_count,
                   std::uint32_t samples, const Heartbeat& heartbeat, const Take& take) {
  const ProfiledRange range("layers");
  // A run just fills the device, so that one sample of it is a short launch in any scene.
  const std::size_t run =
      std::min(pixel_count,
               device.info().is_gpu() ? 1U << 18 : static_cast<std::size_t>(thread_count()) << 14);
  const auto sums = device.make<kernel::LayerPixel>(run);
  step.pixels = sums.get();
  for (std::size_t first = 0; first < pixel_count; first += run) {
    RenderScheduler scheduler(run);  // The sky in one run says little about the next.
    const std::size_t count = std::min(run, pixel_count - first);
    step.first_pixel = static_cast<std::uint32_t>(first);
    for (step.end_sample = 0; step.end_sample < samples;) {
      step.first_sample = step.end_sample;
      step.end_sample += static_cast<std::uint32_t>(
          std::clamp<std::uint64_t>(scheduler.budget() / run, 1, samples - step.first_sample));
      Stopwatch stopwatch;
      device.run(step, static_cast<std::uint32_t>(count));
      device.finish();
      scheduler.record(run * (step.end_sample - step.first_sample), stopwatch.lap());
      heartbeat();
    }
    for (const kernel::LayerPixel& pixel : device.fetch(sums.get(), count)) take(pixel);
  }
}

template <class Value>
void reserve_layer(std::vector<Value>& layer, std::size_t pixel_count) {
  require_host_bytes(pixel_count * sizeof(Value), "a layer of the picture");
  layer.reserve(pixel_count);
}

/// Only the normal and the albedo.
ImageLayers trace_means(Device& device, const kernel::TraceLayers& step, std::size_t pixel_count,
                        std::uint32_t samples, const Heartbeat& heartbeat) {
  ImageLayers layers;
  reserve_layer(layers.normal, pixel_count);
  reserve_layer(layers.albedo, pixel_count);
  // Rounding may take a mean just past 1.
  const auto mean = [count = static_cast<float>(samples)](float sum) {
    return std::clamp(sum / count, -1.0f, 1.0f);
  };
  trace_in_runs(device, step, pixel_count, samples, heartbeat, [&](const kernel::LayerPixel& sum) {
    layers.normal.push_back({mean(sum.normal.x), mean(sum.normal.y), mean(sum.normal.z)});
    layers.albedo.push_back({mean(sum.albedo.x), mean(sum.albedo.y), mean(sum.albedo.z)});
  });
  return layers;
}

}  // namespace

ImageLayers trace_layers(Device& device, const DeviceScene& device_scene, const Settings& settings,
                         const Heartbeat& heartbeat) {
  using enum LayerKind;
  const auto wants = [&](LayerKind kind) { return settings.finish.has(kind); };
  const std::size_t pixel_count = settings.render.pixel_count();
  kernel::TraceLayers step = layer_step(device_scene, settings);
  ImageLayers layers;
  if (wants(kNormal) || wants(kAlbedo)) {
    ImageLayers means = trace_means(
        device, step, pixel_count, std::min(settings.render.samples, kMostLayerSamples), heartbeat);
    if (wants(kNormal)) layers.normal = std::move(means.normal);
    if (wants(kAlbedo)) layers.albedo = std::move(means.albedo);
  }
  if (!wants(kDepth) && !wants(kIndex)) return layers;

  // A blend of two depths or indices is that of no sphere, so these come from one central ray.
  step.is_jittered = false;
  step.camera.has_lens = 0;
  const bool wants_depth = wants(kDepth);
  const bool wants_index = wants(kIndex);
  if (wants_depth) reserve_layer(layers.depth, pixel_count);
  if (wants_index) reserve_layer(layers.index, pixel_count);
  trace_in_runs(device, step, pixel_count, 1, heartbeat, [&](const kernel::LayerPixel& pixel) {
    if (wants_depth) layers.depth.push_back(pixel.depth);
    if (wants_index) layers.index.push_back(pixel.index);
  });
  return layers;
}

ImageLayers trace_guides(Device& device, const DeviceScene& device_scene, const Settings& settings,
                         const Heartbeat& heartbeat) {
  const RenderSettings& render = settings.render;
  kernel::TraceLayers step = layer_step(device_scene, settings);
  step.is_guide = true;
  // The other integrators shade every material alike.
  if (render.integrator == Integrator::kPath || render.integrator == Integrator::kWhitted)
    step.most_bounces = std::min(render.depth, kMostGuideBounces);
  ImageLayers guides = trace_means(device, step, render.pixel_count(),
                                   std::min(render.samples, kMostGuideSamples), heartbeat);
  if (device_scene.unveiled() == nullptr) return guides;

  // What shows through a veil would be taken for noise if the guides lacked it.
  const ImageLayers under = trace_guides(device, *device_scene.unveiled(), settings, heartbeat);
  const float share = device_scene.veil_share();
  for (std::size_t i = 0; i < guides.albedo.size(); ++i) {
    guides.albedo[i] = guides.albedo[i] * share + under.albedo[i] * (1 - share);
    guides.normal[i] = guides.normal[i] * share + under.normal[i] * (1 - share);
  }
  return guides;
}

}  // namespace spherelab
