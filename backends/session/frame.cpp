#include "backends/session/frame.h"

#include <algorithm>

#include "backends/device/profiler.h"
#include "scenes/model/projection.h"

namespace spherelab {
namespace {

std::uint32_t at_most(std::uint64_t count, std::uint32_t most) {
  return static_cast<std::uint32_t>(std::min<std::uint64_t>(count, most));
}

/// Cuts a frame into passes of some samples of every pixel, and a pass into bands of rows.
class Batches {
 public:
  Batches(const RenderSettings& render, std::uint32_t first_sample, std::uint32_t end_sample)
      : render_(render), first_sample_(first_sample), end_sample_(end_sample) {}

  bool done() const { return first_sample_ >= end_sample_; }

  double samples_done() const {
    return first_sample_ + 1.0 * sample_count_ * rows_done_ / render_.height;
  }

  /// At most `budget` samples, but never less than one row of a pass.
  kernel::Batch next(std::uint64_t budget) {
    const std::uint64_t row_samples = std::max<std::uint64_t>(budget / render_.width, 1);
    if (rows_done_ == 0) begin_pass(row_samples);
    const std::uint32_t row = (first_row_ + rows_done_) % render_.height;
    const std::uint32_t rows = at_most(std::max<std::uint64_t>(row_samples / sample_count_, 1),
                                       render_.height - std::max(row, rows_done_));
    const kernel::Batch batch{row, rows, first_sample_, sample_count_};
    rows_done_ = (rows_done_ + rows) % render_.height;
    if (rows_done_ == 0) first_sample_ += sample_count_;
    return batch;
  }

 private:
  void begin_pass(std::uint64_t row_samples) {
    // A GPU is fastest when several lanes share a pixel, so rows are given up before samples.
    constexpr std::uint32_t kEfficientSamples = 16;
    const std::uint32_t left = end_sample_ - first_sample_;
    const std::uint32_t whole_pictures = at_most(row_samples / render_.height, left);
    sample_count_ =
        std::max(whole_pictures, at_most(row_samples, std::min(left, kEfficientSamples)));
    if (sample_count_ > kEfficientSamples && sample_count_ < left) {
      sample_count_ -= sample_count_ % kEfficientSamples;
    }
    // Bands begin in the middle, which tells the scheduler more than the sky does.
    first_row_ = whole_pictures >= sample_count_ ? 0 : render_.height / 2;
  }

  const RenderSettings& render_;
  std::uint32_t first_sample_, end_sample_, sample_count_ = 0;
  std::uint32_t first_row_ = 0, rows_done_ = 0;
};

/// Brings the film's tiles up to date, and returns the milliseconds that it took.
double update_tiling(const Kernel& kernel, const DeviceScene& device_scene,
                     const Settings& settings, Film& film, const FrameOptions& options) {
  Tiling& tiling = film.tiling();
  // The cost that is shown is that of the grid or BVH.
  const bool is_wanted = kernel.report().reads_tiles && settings.render.aov != kernel::Aov::kCost &&
                         device_scene.view().geometry.index_kind != kernel::IndexKind::kNone;
  if (options.first_sample == 0 || !is_wanted) tiling = {};
  if (!is_wanted || tiling.lists.starts != nullptr) return 0;

  Device& device = *kernel.device();
  Stopwatch stopwatch;
  tiling = build_tiling(device, device_scene.accel(), project(settings),
                        std::min(options.end_sample, settings.render.samples), options.tiles);
  if (tiling.lists.starts != nullptr) device.finish();
  return stopwatch.lap();
}

/// Renders a stretch of samples, with no review in between.
Tally render_round(Kernel& kernel, const DeviceScene& device_scene, const Settings& settings,
                   Film& film, RenderScheduler& scheduler, const FrameOptions& options,
                   Batches batches) {
  const auto report = [&](double samples) {
    if (options.on_progress)
      options.on_progress(samples / std::min(options.end_sample, settings.render.samples));
  };
  Tally total;
  while (!batches.done()) {
    const auto heartbeat = [&report, done = batches.samples_done()] { report(done); };
    const kernel::Batch batch = batches.next(scheduler.budget());
    const Tally tally =
        render_batch(kernel, device_scene, settings, film, batch, options, heartbeat);
    scheduler.record(std::uint64_t{settings.render.width} * batch.row_count * batch.sample_count,
                     tally.kernel_ms);
    total += tally;
    report(batches.samples_done());
  }
  return total;
}

/// Such a kernel cannot add samples, so it takes those before `first_sample` again.
Tally render_whole(Kernel& kernel, const DeviceScene& device_scene, Settings settings, Film& film,
                   const FrameOptions& options) {
  RenderSettings& render = settings.render;
  render.samples = std::min(options.end_sample, render.samples);
  kernel.set_up(settings, device_scene.view());
  Tally tally = render_batch(kernel, device_scene, settings, film,
                             {0, render.height, 0, render.samples}, options);
  tally.samples = render.pixel_count() * render.samples;
  if (options.on_progress) options.on_progress(1);
  return tally;
}

/// As if all of the scene were opaque.
Tally render_solid(Kernel& kernel, const DeviceScene& device_scene, const Settings& settings,
                   Film& film, RenderScheduler& scheduler, const FrameOptions& options) {
  if (kernel.report().draws_whole_pictures)
    return render_whole(kernel, device_scene, settings, film, options);
  Tally total{.kernel_ms = update_tiling(kernel, device_scene, settings, film, options)};
  const RenderSettings& render = settings.render;
  const std::uint32_t end = std::min(options.end_sample, render.samples);
  const auto take = [&](std::uint32_t from, std::uint32_t to, std::uint64_t pixels) {
    total +=
        render_round(kernel, device_scene, settings, film, scheduler, options, {render, from, to});
    total.samples += pixels * (to - from);
  };
  if (render.noise == 0) {
    if (options.first_sample < end) take(options.first_sample, end, render.pixel_count());
    return total;
  }

  Device& device = *kernel.device();
  AdaptiveSampling& adaptive = film.adaptive();
  if (options.first_sample == 0) adaptive = {device, render};
  for (std::uint32_t done = options.first_sample; done < end && adaptive.pixels_left() > 0;) {
    const std::uint32_t review = adaptive.next_review(done);
    take(done, std::min(review, end), adaptive.pixels_left());
    done = review;
    if (review > end) break;
    Stopwatch stopwatch;
    adaptive.review(device, film.view(false).pixels, review);
    total.kernel_ms += stopwatch.lap();
  }
  if (end == render.samples) total.noisy_pixels = adaptive.pixels_left();
  return total;
}

/// For the first or the second half of the work.
FrameOptions half_of(const FrameOptions& options, int half) {
  FrameOptions part = options;
  if (options.on_progress)
    part.on_progress = [&options, half](double done) { options.on_progress((half + done) / 2); };
  return part;
}

}  // namespace

RenderScheduler cautious_scheduler(const DeviceScene& device_scene, const Settings& settings) {
  const kernel::SceneView& scene = device_scene.view();
  std::uint64_t budget = device_scene.device().info().is_gpu() ? 1U << 18 : 1U << 13;
  // So few spheres cannot make a ray slow.
  if (scene.geometry.index_kind == kernel::IndexKind::kNone)
    budget *= 256 / std::clamp(settings.render.depth, 8U, 256U);
  if (settings.render.integrator == Integrator::kWhitted)
    budget /= std::max(scene.lights.count, 1U);
  return RenderScheduler(budget);
}

Tally render_frame(Kernel& kernel, const DeviceScene& device_scene, const Settings& settings,
                   Film& film, RenderScheduler& scheduler, const FrameOptions& options) {
  const ProfiledRange range("frame");
  const DeviceScene* const unveiled = device_scene.unveiled();
  // A blend of two normals or indices is that of no sphere.
  if (unveiled == nullptr || settings.render.aov != Aov::kColor)
    return render_solid(kernel, device_scene, settings, film, scheduler, options);

  auto [over, under] = film.parts();
  Tally total = render_solid(kernel, device_scene, settings, over, scheduler, half_of(options, 0));
  RenderScheduler copy = scheduler;  // What is left may be far quicker, and must not mislead it.
  const Tally rest = render_frame(kernel, *unveiled, settings, under, copy, half_of(options, 1));
  const std::uint64_t samples = std::max(total.samples, rest.samples);
  const std::uint64_t noisy_pixels = std::max(total.noisy_pixels, rest.noisy_pixels);
  total += rest;
  total.samples = samples;
  total.noisy_pixels = noisy_pixels;

  Stopwatch stopwatch;
  kernel.device()->run(kernel::Blend{under.view(false).pixels, over.view(false).pixels,
                                     device_scene.veil_share(), film.view(false).pixels},
                       static_cast<std::uint32_t>(settings.render.pixel_count()));
  kernel.device()->finish();
  total.kernel_ms += stopwatch.lap();
  return total;
}

}  // namespace spherelab
